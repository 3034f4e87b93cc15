// An iteration is peeled from a loop that has none, at either end.
// Reduced from: memproof gen --alias=none --profile loops --seed 1

// PIPELINE: scf-for-loop-peeling{peel-front}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi16> {llvm.noalias}, %arg1: index) {
    %c0_i16 = arith.constant 0 : i16
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %arg1 step %c1 {
      memref.store %c0_i16, %arg0[%c0, %c0] : memref<1x1xi16>
    }
    return
  }
}
