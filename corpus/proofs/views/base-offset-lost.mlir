// The view uses the offset of the tile but forgets that its base starts at
// element 4.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<12xi32>, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %base = memref.subview %A[4] [8] [1] : memref<12xi32> to memref<8xi32, strided<[1], offset: 4>>
  %t = tile.load %base[%c2] : memref<8xi32, strided<[1], offset: 4>> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<12xi32>, %B: memref<4xi32> {llvm.noalias}) {
  %t = memref.subview %A[2] [4] [1] : memref<12xi32> to memref<4xi32, strided<[1], offset: 2>>
  memref.copy %t, %B : memref<4xi32, strided<[1], offset: 2>> to memref<4xi32>
  return
}
