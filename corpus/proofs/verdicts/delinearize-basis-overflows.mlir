// Lowerings may assume that the product of the basis does not overflow.

// PIPELINE: affine-expand-index-ops
// OPTIONS: --range n=2305843009213693952:4611686018427387904
// EXPECT: vacuous

func.func @f(%x: index, %n: index) -> (index, index, index) {
  %r:3 = affine.delinearize_index %x into (%n, 4) : index, index, index
  return %r#0, %r#1, %r#2 : index, index, index
}
