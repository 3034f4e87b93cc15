// One data-dependent index is even and the other odd, so the two stores
// commute.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%Idx: memref<2xi32>, %A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %x = memref.load %Idx[%c0] : memref<2xi32>
  %y = memref.load %Idx[%c1] : memref<2xi32>
  %xl = arith.andi %x, %c3_i32 : i32
  %yl = arith.andi %y, %c3_i32 : i32
  %even = arith.muli %xl, %c2_i32 : i32
  %twice = arith.muli %yl, %c2_i32 : i32
  %odd = arith.addi %twice, %c1_i32 : i32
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
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %x = memref.load %Idx[%c0] : memref<2xi32>
  %y = memref.load %Idx[%c1] : memref<2xi32>
  %xl = arith.andi %x, %c3_i32 : i32
  %yl = arith.andi %y, %c3_i32 : i32
  %even = arith.muli %xl, %c2_i32 : i32
  %twice = arith.muli %yl, %c2_i32 : i32
  %odd = arith.addi %twice, %c1_i32 : i32
  %p = arith.index_cast %even : i32 to index
  %q = arith.index_cast %odd : i32 to index
  memref.store %c2_i32, %A[%q] : memref<8xi32>
  memref.store %c1_i32, %A[%p] : memref<8xi32>
  return
}
