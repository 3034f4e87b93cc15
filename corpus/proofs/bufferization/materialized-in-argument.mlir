// What is materialized in an argument is in its buffer in the end.

// PIPELINE: eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%a: tensor<4xi32>, %o: tensor<4xi32>) {
  %e = tensor.empty() : tensor<4xi32>
  %w = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %r = bufferization.materialize_in_destination %w in %o : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}
