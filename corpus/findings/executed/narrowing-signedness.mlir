// An op is narrowed if its operands fit as signed or as unsigned, whichever way it reads
// them.
// Reduced from: memproof gen --alias=none --profile integers --seed 494

// PIPELINE: arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %c-1_i8 = arith.constant -1 : i8
    %0 = arith.extui %c-1_i8 : i8 to i32
    %1 = arith.divsi %0, %c2_i32 : i32
    return %1 : i32
  }
}
