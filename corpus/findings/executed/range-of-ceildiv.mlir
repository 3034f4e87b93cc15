// A ceiling division negates the least integer, so its result has the wrong sign: in the
// range of `arith.ceildivsi`, and in the folder of `index.ceildivs`.
// Reduced from: memproof gen --alias=none --profile integers --seed 111931763626153

// PIPELINE: int-range-optimizations
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i8 {
    %c2_i8 = arith.constant 2 : i8
    %c-128_i8 = arith.constant -128 : i8
    %0 = arith.ceildivsi %c-128_i8, %c2_i8 : i8
    return %0 : i8
  }
}
