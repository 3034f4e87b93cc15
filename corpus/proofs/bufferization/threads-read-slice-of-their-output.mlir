// Bufferization copies the slice before the threads write its tensor in place, so they do not race.

// EXPECT: proved

module {
  func.func @kernel(%arg0: memref<1x2xf32> {llvm.noalias}) -> tensor<1x2xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<1x2xf32> to tensor<1x2xf32>
    %extracted_slice = tensor.extract_slice %0[0, 0] [1, 1] [1, 1] : tensor<1x2xf32> to tensor<1x1xf32>
    %1 = linalg.matmul {target} ins(%extracted_slice, %cst : tensor<1x1xf32>, tensor<1x2xf32>) outs(%0 : tensor<1x2xf32>) -> tensor<1x2xf32>
    return %1 : tensor<1x2xf32>
  }
}
// -----
module {
  func.func @kernel(%arg0: memref<1x2xf32> {llvm.noalias}) -> tensor<1x2xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<1x2xf32> to tensor<1x2xf32>
    %extracted_slice = tensor.extract_slice %0[0, 0] [1, 1] [1, 1] : tensor<1x2xf32> to tensor<1x1xf32>
    %1 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %0) -> (tensor<1x2xf32>) {
      %extracted_slice_0 = tensor.extract_slice %extracted_slice[0, 0] [1, 1] [1, 1] : tensor<1x1xf32> to tensor<1x1xf32>
      %extracted_slice_1 = tensor.extract_slice %cst[0, %arg1] [1, 1] [1, 1] : tensor<1x2xf32> to tensor<1x1xf32>
      %extracted_slice_2 = tensor.extract_slice %arg2[0, %arg1] [1, 1] [1, 1] : tensor<1x2xf32> to tensor<1x1xf32>
      %2 = linalg.matmul {target} ins(%extracted_slice_0, %extracted_slice_1 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%extracted_slice_2 : tensor<1x1xf32>) -> tensor<1x1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %2 into %arg2[0, %arg1] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<1x2xf32>
      }
    }
    return %1 : tensor<1x2xf32>
  }
}
