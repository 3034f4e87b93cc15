// A slice of a tensor from outside a loop is updated in place, as the `insert_slice` that puts it back
// is taken not to read that part. The next iteration reads it.
// Reduced from: memproof gen --alias=none --profile tensors --seed 276921892001897

// PIPELINE: one-shot-bufferize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0) -> (d0)>
module {
  func.func @kernel() -> tensor<4xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<4xf32>
    %cst_0 = arith.constant dense<1.000000e+00> : tensor<4xf32>
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<2xf32>
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %inserted_slice = tensor.insert_slice %cst_2 into %cst_0[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
    %0 = scf.for %arg0 = %c0 to %c2 step %c1 iter_args(%arg1 = %cst) -> (tensor<4xf32>) {
      %extracted_slice = tensor.extract_slice %inserted_slice[%arg0] [2] [2] : tensor<4xf32> to tensor<2xf32>
      %inserted_slice_3 = tensor.insert_slice %cst_1 into %extracted_slice[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
      %inserted_slice_4 = tensor.insert_slice %inserted_slice_3 into %inserted_slice[%arg0] [2] [2] : tensor<2xf32> into tensor<4xf32>
      %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%inserted_slice_4 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<4xf32>
      scf.yield %1 : tensor<4xf32>
    }
    return %0 : tensor<4xf32>
  }
}
