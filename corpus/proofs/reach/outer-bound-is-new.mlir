// Its lowering ignores the bound, and folders rely on it.
// OPTIONS: --range i=0:200
// EXPECT: unknown
func.func @f(%i: index) -> index {
  %parts:2 = affine.delinearize_index %i into (8) : index, index
  return %parts#0 : index
}
// -----
func.func @f(%i: index) -> index {
  %parts:2 = affine.delinearize_index %i into (12, 8) : index, index
  return %parts#0 : index
}
