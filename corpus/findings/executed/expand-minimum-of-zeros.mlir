// `maximumf` and `minimumf` become a comparison, for which the two zeros are equal.
// Reduced from: memproof gen --alias=none --profile floats --seed x2da6852d54168fb302dd2ff5698af98b6c71e5c7145ae4b94b8aeb662132707ad91658164f3a4f5cfc8b2f60095f1e22e78ecd7faf6fa70929a7de9c92c4fd394faa57c34206a06d4bcdd73bbfbcde5f433bd960c75d398a16da413838b2e6aded935c9bfcbb61bdbb9195e9c16151032418d0d7fb405d5e3a075cff53f1e8886a9edb93f6a19611d89ebf44e6fd8d1750c0ed157e22c132f14c2701931c93b1077322f9b7370873e2d6c04a86feb4cb9bf797a0b2b569cb528497eb58d12696c47a029ea7666ba162e3569c31de3cb0d16cad2ee35ff5929f

// PIPELINE: arith-expand
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: f32, %arg1: f32) -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = arith.minimumf %arg1, %cst : f32
    return %0 : f32
  }
}
