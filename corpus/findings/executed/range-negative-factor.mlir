// A factor that is not positive is folded into the bounds and the step.
// Reduced from: memproof gen --alias=none --profile integers --seed xc7a4cf1152671c8d8065a5b2859b8745bba5e5e3e52c30dd25b564db7cfba5e1b0ed9d5297e0b5cc600907a58235b7ea2eac5816f91fcd52d28655b832c70ff72d54be4d75af1e525cb89d166e8266647ff1980e408f0c3388208a0daf0f8e1f48fedc5c98d20a0072be3e19047f7c9a81922a63dd6341a83c2c6fb5bc90a0bea9ba3d7b07713492f27ee1c6bab60b66aa0fcf568a811b873263756ace6151f9df6acfe8c60c49b62c157bc4e5e720f78b041d32a1546453876d575dbe142b99b396b644

// PIPELINE: scf-for-loop-range-folding
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i64 {
    %c-5188146770730811392_i64 = arith.constant -5188146770730811392 : i64
    %c1_i64 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %0 = scf.for %arg0 = %c0_i64 to %c1_i64 step %c2_i64 iter_args(%arg1 = %c1_i64) -> (i64)  : i64 {
      %1 = arith.muli %arg0, %c-5188146770730811392_i64 : i64
      scf.yield %1 : i64
    }
    return %0 : i64
  }
}
