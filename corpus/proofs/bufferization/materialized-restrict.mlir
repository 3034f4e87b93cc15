// The destination promises to be no buffer of a tensor.

// PIPELINE: eliminate-empty-tensors
// EXPECT: proved

func.func @k(%m: memref<4xi32>, %o: memref<4xi32>) {
  %a = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %w = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %w in restrict writable %o : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
