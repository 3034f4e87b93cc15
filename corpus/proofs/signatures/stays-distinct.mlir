// Parallel loops are right only because former tensors do not overlap, two
// steps later.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,canonicalize
// EXPECT: proved

func.func @k(%a: tensor<?xi32>, %b: tensor<?xi32>, %o: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%o : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
