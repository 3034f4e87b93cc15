// A loop is taken to have no trips if the distance of its bounds exceeds the largest signed
// number.
// Reduced from: memproof gen --alias=none --profile counters --seed 276620173782878

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c1_i4 = arith.constant 1 : i4
    %c-4_i4 = arith.constant -4 : i4
    %c0_i32 = arith.constant 0 : i32
    %c4_i4 = arith.constant 4 : i4
    %0 = scf.for %arg0 = %c-4_i4 to %c4_i4 step %c1_i4 iter_args(%arg1 = %c0_i32) -> (i32)  : i4 {
      scf.yield %c1_i32 : i32
    }
    return %0 : i32
  }
}
