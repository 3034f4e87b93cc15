// The range of the counter of an `scf.for unsigned` is taken from signed bounds.
// Reduced from: memproof gen --alias=none --profile integers --seed x8eb5f34daef60fa3ec738446d8e688821b5bb3fbf0cfe7546f0a2d594e71f9d650474b0d069bdd65efb46eeef38dba28ee12991f81c6b74e4c9fb37377d56c3a44b9ca4894adddb3880065f3ea7b1c96741ca12eaa7fe89f3a1a11d43dbeefb3a3e02a2d87a5f008d37f0a8fd0e1cabc9337c046a9a2e3f1ff7943688eaf4096a81a7c4acd091ad13676c80a5b14eef4a57b8530eca51f59f4a0c343c049ba8742fd3337150d6dc4fc0a603abcba23f830ec3ba4bc8c6f3e50f55e49c423674b3e0f2a1ecb17db7e30fb57899f2292879831a570360ddab3f69943a5eb894cefb0fccd8fb54cc4fb2b891550259a9dae2c68e8db36c192fdfa5a4716b53e6bed26d86bbdfbdfb0861c10cd6b89bbc90fccf7d02e71

// PIPELINE: int-range-optimizations
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i16 {
    %c4_i8 = arith.constant 4 : i8
    %c1_i8 = arith.constant 1 : i8
    %c0_i8 = arith.constant 0 : i8
    %c125_i8 = arith.constant 125 : i8
    %0 = arith.addi %c4_i8, %c125_i8 : i8
    %1 = scf.for unsigned %arg0 = %c0_i8 to %0 step %c1_i8 iter_args(%arg1 = %c0_i8) -> (i8)  : i8 {
      scf.yield %arg0 : i8
    }
    %2 = arith.extsi %1 : i8 to i16
    return %2 : i16
  }
}
