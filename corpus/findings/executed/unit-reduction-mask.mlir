// A masked `vector.multi_reduction` over sizes of 1 becomes a select that gives a masked-off
// lane its value, not the accumulator.
// Reduced from: memproof gen --alias=none --profile vectors --seed 111931763627477

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %cst = arith.constant dense<false> : vector<1x1xi1>
    %cst_0 = arith.constant dense<1> : vector<1x1xi32>
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.mask %cst { vector.multi_reduction <and>, %cst_0, %c0_i32 [0, 1] : vector<1x1xi32> to i32 } : vector<1x1xi1> -> i32
    return %0 : i32
  }
}
