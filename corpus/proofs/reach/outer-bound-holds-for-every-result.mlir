// Once the unit is dropped, the next size becomes the outer bound.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @k(%i: index) -> (index, index, index) {
  %at:3 = affine.delinearize_index %i into (1, 4, 8) : index, index, index
  return %at#0, %at#1, %at#2 : index, index, index
}
