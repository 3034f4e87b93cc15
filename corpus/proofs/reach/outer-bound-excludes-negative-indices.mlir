// Upstream folds on the claim that the index lies within the basis.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @k(%i: index) -> (index, index) {
  %at:2 = affine.delinearize_index %i into (1, 1) : index, index
  return %at#0, %at#1 : index, index
}
