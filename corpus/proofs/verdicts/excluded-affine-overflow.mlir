// Only the target overflows, for every positive input, and then returns a
// negative number.

// EXPECT: refuted (value) with --alias=none

func.func @left(%i: index) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %r = arith.minsi %i, %c8 : index
  return %r : index
}

// -----

func.func @left(%i: index) -> index {
  %r = affine.min affine_map<(d0) -> (d0, 8, d0 + 9223372036854775807)>(%i)
  return %r : index
}
