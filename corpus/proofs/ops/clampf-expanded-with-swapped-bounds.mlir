// MLIR 22's `math-expand-ops` takes the minimum with the lower bound and the maximum with the
// upper, as the formula in the op's description does, so 1 in [-2, 2] becomes 2.

// EXPECT: refuted (value)

func.func @k() -> f32 {
  %a = arith.constant 1.0 : f32
  %lo = arith.constant -2.0 : f32
  %hi = arith.constant 2.0 : f32
  %r = math.clampf %a to [%lo, %hi] : f32
  return %r : f32
}

// -----

func.func @k() -> f32 {
  %cst = arith.constant 2.000000e+00 : f32
  return %cst : f32
}
