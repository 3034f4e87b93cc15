// `arith.remui`, `remsi` and `floordivsi` are declared speculatable, so a division by zero
// leaves a loop that does not run.
// Reduced from: memproof gen --alias=none --profile loops --seed xdf4519e26441505f00d8f14cefc2dc567e6eecf80dae6e997acffbd01596bc54111e7bba320395734c7ca4fece18317e66d8c01bf2a2e7cb63b014187c9b12bfdb373efd32d7ded4b37fb00b382ed96b0b21755c9a1d62a86c

// PIPELINE: loop-invariant-code-motion
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg0 = %c0 to %c0 step %c1 {
      %0 = arith.remui %c0, %c0 : index
    }
    return
  }
}
