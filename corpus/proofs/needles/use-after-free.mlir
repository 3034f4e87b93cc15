// The deallocation moved above a load that runs only for x = -691375023.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c777767777_i32 = arith.constant 777767777 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %scaled = arith.muli %x, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c777767777_i32 : i32
  %tmp = memref.alloc() : memref<1xi32>
  memref.store %x, %tmp[%c0] : memref<1xi32>
  scf.if %hit {
    %v = memref.load %tmp[%c0] : memref<1xi32>
    memref.store %v, %B[%c0] : memref<1xi32>
  }
  memref.dealloc %tmp : memref<1xi32>
  return
}

// -----

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c777767777_i32 = arith.constant 777767777 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %scaled = arith.muli %x, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c777767777_i32 : i32
  %tmp = memref.alloc() : memref<1xi32>
  memref.store %x, %tmp[%c0] : memref<1xi32>
  memref.dealloc %tmp : memref<1xi32>
  scf.if %hit {
    %v = memref.load %tmp[%c0] : memref<1xi32>
    memref.store %v, %B[%c0] : memref<1xi32>
  }
  return
}
