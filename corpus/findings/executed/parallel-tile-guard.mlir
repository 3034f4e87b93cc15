// With `no-min-max-bounds`, the guard multiplies the inner counter by the step, which it
// already includes.
// Reduced from: memproof gen --alias=none --profile grids --seed 66

// PIPELINE: scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<3xi32> {llvm.noalias}) {
    %c3 = arith.constant 3 : index
    %c0_i32 = arith.constant 0 : i32
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.parallel (%arg1) = (%c0) to (%c3) step (%c2) {
      memref.store %c0_i32, %arg0[%arg1] : memref<3xi32>
      scf.reduce 
    }
    return
  }
}
