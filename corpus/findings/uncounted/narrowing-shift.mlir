// Poison only: a shift is narrowed to no more bits than it shifts by.
// Reduced from: memproof gen --alias=none --profile integers --seed 402

// PIPELINE: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c8_i32 = arith.constant 8 : i32
    %c0_i8 = arith.constant 0 : i8
    %0 = arith.extsi %c0_i8 : i8 to i32
    %1 = arith.shrsi %0, %c8_i32 : i32
    return %1 : i32
  }
}
