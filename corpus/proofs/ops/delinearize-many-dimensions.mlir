// The last index of a long basis is the remainder.

// EXPECT: proved

func.func @k(%i: index) -> index {
  %d:7 = affine.delinearize_index %i into (4, 4, 4, 4, 4, 4, 4) : index, index, index, index, index, index, index
  return %d#6 : index
}

// -----

func.func @k(%i: index) -> index {
  %r = affine.apply affine_map<(i) -> (i mod 4)>(%i)
  return %r : index
}
