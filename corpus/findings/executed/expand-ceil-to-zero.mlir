// `math.ceil` loses the sign of a zero result.
// Reduced from: memproof gen --alias=none --profile floats --seed 47

// PIPELINE: math-expand-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: bf16, %arg1: f64) -> f64 {
    %0 = math.ceil %arg1 : f64
    return %0 : f64
  }
}
