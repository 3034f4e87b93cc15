// An iteration is peeled from a loop that has none, at either end.
// Reduced from: memproof gen --alias=none --profile integers --seed xf6203e28e2d8fc9023b037c1d2bae6e57cafc907d06d9495b40da8d4b63837c67e15c40c090a98e28fe78b52739f7c884d15e6103ffb1302a0daec0dda09073ab1f3a5fe2da01b00b9373e2871bbfc16db

// PIPELINE: scf-for-loop-peeling
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %c2_i8 = arith.constant 2 : i8
    %c0_i8 = arith.constant 0 : i8
    %0 = scf.for %arg0 = %c1_i8 to %c0_i8 step %c2_i8 iter_args(%arg1 = %c0_i8) -> (i8)  : i8 {
      scf.yield %c1_i8 : i8
    }
    return %0 : i8
  }
}
