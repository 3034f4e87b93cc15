// The store goes to the wrong cell only when A[0] = 99337050.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = memref.load %A[%c0] : memref<4xi32>
  memref.store %x, %B[%c1] : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c195936478_i32 = arith.constant 195936478 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %x = memref.load %A[%c0] : memref<4xi32>
  %scaled = arith.muli %x, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c195936478_i32 : i32
  %at = arith.select %hit, %c2, %c1 : index
  memref.store %x, %B[%at] : memref<4xi32>
  return
}
