// `affine.linearize_index` agrees with its expansion.

// PIPELINE: affine-expand-index-ops
// EXPECT: proved

func.func @k(%a: i8, %b: i8) -> index {
  %i = arith.index_cast %a : i8 to index
  %j = arith.index_cast %b : i8 to index
  %r = affine.linearize_index [%i, %j] by (4, 6) : index
  return %r : index
}
