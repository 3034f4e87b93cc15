// So that buffer is an outcome.

// EXPECT: refuted (value)

func.func @k(%a: tensor<4xi32>, %o: tensor<4xi32>) {
  %e = tensor.empty() : tensor<4xi32>
  %w = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %r = bufferization.materialize_in_destination %w in %o : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}
// -----
func.func @k(%a: memref<4xi32>, %o: memref<4xi32>) {
  linalg.mul ins(%a, %a : memref<4xi32>, memref<4xi32>) outs(%o : memref<4xi32>)
  return
}
