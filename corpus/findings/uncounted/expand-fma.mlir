// By design: `math.fma` becomes a product and a sum, and rounds twice.
// Reduced from: memproof gen --alias=none --profile floats --seed 94

// PIPELINE: math-expand-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: bf16) -> bf16 {
    %cst = arith.constant 1.000000e+00 : bf16
    %0 = math.fma %arg0, %arg0, %cst : bf16
    return %0 : bf16
  }
}
