// A poison tensor of a dynamic shape may be yielded if nothing uses it.

// EXPECT: bounded

func.func @f(%t: tensor<?xi32>, %p: i1) -> tensor<?xi32> {
  %r:2 = scf.if %p -> (tensor<?xi32>, tensor<?xi32>) { scf.yield %t, %t : tensor<?xi32>, tensor<?xi32> } else { scf.yield %t, %t : tensor<?xi32>, tensor<?xi32> }
  return %r#0 : tensor<?xi32>
}

// -----

func.func @f(%t: tensor<?xi32>, %p: i1) -> tensor<?xi32> {
  %u = ub.poison : tensor<?xi32>
  %r:2 = scf.if %p -> (tensor<?xi32>, tensor<?xi32>) { scf.yield %t, %u : tensor<?xi32>, tensor<?xi32> } else { scf.yield %t, %t : tensor<?xi32>, tensor<?xi32> }
  return %r#0 : tensor<?xi32>
}
