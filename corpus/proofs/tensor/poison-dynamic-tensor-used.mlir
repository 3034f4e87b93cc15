// A poison tensor of a dynamic shape may be passed on, but not filled.

// EXPECT: refuted (undefined)

func.func @k(%t: tensor<?xi32>, %p: i1, %x: i32) {
  %u = ub.poison : tensor<?xi32>
  %r = scf.if %p -> tensor<?xi32> {
    scf.yield %u : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  %f = linalg.fill ins(%x : i32) outs(%r : tensor<?xi32>) -> tensor<?xi32>
  return
}
