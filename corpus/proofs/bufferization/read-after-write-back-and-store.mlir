// A miscompilation by MLIR 22: the tensor is computed in the buffer, which changes before it is read.

// PIPELINE: eliminate-empty-tensors
// EXPECT: refuted (value)

func.func @k(%c: memref<4xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xf32>
  %r = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %r in restrict writable %c : (tensor<4xf32>, memref<4xf32>) -> ()
  %zero = arith.constant 0.0 : f32
  memref.store %zero, %c[%c0] : memref<4xf32>
  %x = tensor.extract %r[%c0] : tensor<4xf32>
  return %x : f32
}
