// Only for x = -868738384 does each iteration also store, with the value that
// belongs there, to cell 0.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%B: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %x, %B[%i] : memref<4xi32>
  }
  return
}

// -----

func.func @k(%B: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c322420958_i32 = arith.constant 322420958 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %scaled = arith.muli %x, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c322420958_i32 : i32
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %x, %B[%i] : memref<4xi32>
    scf.if %hit {
      memref.store %x, %B[%c0] : memref<4xi32>
    }
  }
  return
}
