// Sizes grow until the tile loop runs twice.

// EXPECT: proved
// EXPECT: bounded with --bounded

func.func @k(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = linalg.fill ins(%v : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// -----
func.func @k(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c32 iter_args(%o = %t) -> tensor<?xi32> {
    %size = affine.min affine_map<(i)[n] -> (n - i, 32)>(%i)[%n]
    %s = tensor.extract_slice %o[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %f = linalg.fill ins(%v : i32) outs(%s : tensor<?xi32>) -> tensor<?xi32>
    %next = tensor.insert_slice %f into %o[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
