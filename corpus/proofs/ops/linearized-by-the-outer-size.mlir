// The inner size scales the outer index.

// EXPECT: refuted (value)

func.func @k(%i: index, %j: index) -> index {
  %r = affine.linearize_index disjoint [%i, %j] by (4, 6) : index
  return %r : index
}

// -----

func.func @k(%i: index, %j: index) -> index {
  %r = affine.linearize_index [%i, %j] by (6, 4) : index
  return %r : index
}
