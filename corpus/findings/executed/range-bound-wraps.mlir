// A term is added to the upper bound, which overflows though no value of the counter does.
// Reduced from: memproof gen --alias=none --profile integers --seed 111931763625959

// PIPELINE: scf-for-loop-range-folding
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i1 {
    %false = arith.constant false
    %true = arith.constant true
    %c0_i8 = arith.constant 0 : i8
    %c127_i8 = arith.constant 127 : i8
    %c1_i8 = arith.constant 1 : i8
    %0 = scf.for %arg0 = %c0_i8 to %c1_i8 step %c1_i8 iter_args(%arg1 = %false) -> (i1)  : i8 {
      %1 = arith.addi %arg0, %c127_i8 : i8
      scf.yield %true : i1
    }
    return %0 : i1
  }
}
