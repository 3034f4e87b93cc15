// The in-bounds guard scales the inner index by the step once too often and
// skips valid iterations.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds=true}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<16xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c12 = arith.constant 12 : index
  scf.parallel (%i) = (%c0) to (%c12) step (%c2) {
    memref.store %x, %buf[%i] : memref<16xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<16xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c12 = arith.constant 12 : index
    %c0_0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %c2, %c4 : index
    scf.parallel (%arg2) = (%c0) to (%c12) step (%0) {
      scf.parallel (%arg3) = (%c0_0) to (%0) step (%c2) {
        %1 = arith.addi %arg3, %arg2 : index
        %true = arith.constant true
        %2 = arith.muli %arg3, %c2 : index
        %3 = arith.addi %2, %arg2 : index
        %4 = arith.cmpi ult, %3, %c12 : index
        %5 = arith.andi %true, %4 : i1
        scf.if %5 {
          memref.store %arg1, %arg0[%1] : memref<16xi32>
        }
        scf.reduce 
      }
      scf.reduce 
    }
    return
  }
}
