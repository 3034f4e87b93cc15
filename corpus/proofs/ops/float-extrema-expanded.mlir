// Minima and maxima that skip NaNs agree with their expansions, against a nonzero constant.

// PIPELINE: arith-expand
// EXPECT: proved

func.func @maxnumf(%a: f16) -> f16 {
  %c = arith.constant 1.5 : f16
  %r = arith.maxnumf %a, %c : f16
  return %r : f16
}

func.func @minnumf(%a: f16) -> f16 {
  %c = arith.constant 1.5 : f16
  %r = arith.minnumf %a, %c : f16
  return %r : f16
}

func.func @maximumf(%a: f16) -> f16 {
  %c = arith.constant 1.5 : f16
  %r = arith.maximumf %a, %c : f16
  return %r : f16
}

func.func @minimumf(%a: f16) -> f16 {
  %c = arith.constant 1.5 : f16
  %r = arith.minimumf %a, %c : f16
  return %r : f16
}
