// Removing an unused to_buffer does not change what is materialized.

// EXPECT: proved

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %a = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %b = bufferization.materialize_in_destination %e in %a : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %b : tensor<4xi32> to memref<4xi32>
  %y = tensor.extract %a[%c1] : tensor<4xi32>
  %z = tensor.extract %b[%c1] : tensor<4xi32>
  %r = arith.addi %y, %z : i32
  return %r : i32
}

// -----

module {
  func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<4xi32> to tensor<4xi32>
    %splat = tensor.splat %arg1 : tensor<4xi32>
    %1 = bufferization.materialize_in_destination %splat in %0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %extracted = tensor.extract %0[%c1] : tensor<4xi32>
    %extracted_0 = tensor.extract %1[%c1] : tensor<4xi32>
    %2 = arith.addi %extracted, %extracted_0 : i32
    return %2 : i32
  }
}
