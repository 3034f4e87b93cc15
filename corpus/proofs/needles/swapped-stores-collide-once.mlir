// The second index is odd unless Idx[1] = -2045780869, when it can equal the
// first and the swap shows.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%Idx: memref<2xi32>, %A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c2023406814_i32 = arith.constant 2023406814 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %x = memref.load %Idx[%c0] : memref<2xi32>
  %y = memref.load %Idx[%c1] : memref<2xi32>
  %xl = arith.andi %x, %c3_i32 : i32
  %yl = arith.andi %y, %c3_i32 : i32
  %even = arith.muli %xl, %c2_i32 : i32
  %twice = arith.muli %yl, %c2_i32 : i32
  %scaled = arith.muli %y, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c2023406814_i32 : i32
  %bump = arith.select %hit, %c0_i32, %c1_i32 : i32
  %odd = arith.addi %twice, %bump : i32
  %p = arith.index_cast %even : i32 to index
  %q = arith.index_cast %odd : i32 to index
  memref.store %c1_i32, %A[%p] : memref<8xi32>
  memref.store %c2_i32, %A[%q] : memref<8xi32>
  return
}

// -----

func.func @k(%Idx: memref<2xi32>, %A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c2023406814_i32 = arith.constant 2023406814 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %x = memref.load %Idx[%c0] : memref<2xi32>
  %y = memref.load %Idx[%c1] : memref<2xi32>
  %xl = arith.andi %x, %c3_i32 : i32
  %yl = arith.andi %y, %c3_i32 : i32
  %even = arith.muli %xl, %c2_i32 : i32
  %twice = arith.muli %yl, %c2_i32 : i32
  %scaled = arith.muli %y, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c2023406814_i32 : i32
  %bump = arith.select %hit, %c0_i32, %c1_i32 : i32
  %odd = arith.addi %twice, %bump : i32
  %p = arith.index_cast %even : i32 to index
  %q = arith.index_cast %odd : i32 to index
  memref.store %c2_i32, %A[%q] : memref<8xi32>
  memref.store %c1_i32, %A[%p] : memref<8xi32>
  return
}
