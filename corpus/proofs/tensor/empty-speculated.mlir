// An empty tensor of a negative size is harmless until it is used.

// EXPECT: proved

func.func @k(%n: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.if %c -> index {
    %e = tensor.empty(%n) : tensor<?xi32>
    %size = tensor.dim %e, %c0 : tensor<?xi32>
    scf.yield %size : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}
// -----
func.func @k(%n: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xi32>
  %r = scf.if %c -> index {
    %size = tensor.dim %e, %c0 : tensor<?xi32>
    scf.yield %size : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}
