// Adding the offset to the exclusive i32 upper bound overflows although no
// value in src does, and the loop becomes empty.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(scf-for-loop-range-folding))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%last: memref<1xi32>, %base: i32) {
  %c0 = arith.constant 0 : index
  %lo = arith.constant 0 : i32
  %hi = arith.constant 3 : i32
  %one = arith.constant 1 : i32
  scf.for %i = %lo to %hi step %one : i32 {
    %v = arith.addi %i, %base : i32
    memref.store %v, %last[%c0] : memref<1xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<1xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %c3_i32 = arith.constant 3 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %c0_i32, %arg1 : i32
    %1 = arith.addi %c3_i32, %arg1 : i32
    scf.for %arg2 = %0 to %1 step %c1_i32  : i32 {
      memref.store %arg2, %arg0[%c0] : memref<1xi32>
    }
    return
  }
}
