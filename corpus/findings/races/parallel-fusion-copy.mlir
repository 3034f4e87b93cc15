// Only loads and stores are compared; a `memref.copy` or an atomic is not seen.
// Reduced from: memproof gen --alias=none --profile grids --seed x09d6d0808c26b2fabc347ea462812e9c8867b1a2e9959c83cef49c49b710e8aaf3c26a5ed23fd40e74329a08c7f70819e10e51220725a6

// PIPELINE: scf-parallel-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %c2 = arith.constant 2 : index
    %c0_i32 = arith.constant 0 : i32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    scf.parallel (%arg1) = (%c0) to (%c2) step (%c1) {
      %alloc = memref.alloc() : memref<2xi32>
      memref.copy %arg0, %alloc : memref<2xi32> to memref<2xi32>
      scf.reduce 
    }
    scf.parallel (%arg1) = (%c0) to (%c2) step (%c1) {
      memref.store %c0_i32, %arg0[%arg1] : memref<2xi32>
      scf.reduce 
    }
    return
  }
}
