// The first copy runs to the wrap point even where the tile ends before it.

// EXPECT: refuted (undefined), needs no overlap

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %a = tile.load_wrapped %A[%i] wrap 0 : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>, %i: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %start = arith.remui %i, %c4 : index
  %head = arith.subi %c4, %start : index
  %tail = arith.subi %c2, %head : index
  %t = memref.alloc() : memref<2xi32>
  %from0 = memref.subview %A[%start] [%head] [1] : memref<4xi32> to memref<?xi32, strided<[1], offset: ?>>
  %to0 = memref.subview %t[0] [%head] [1] : memref<2xi32> to memref<?xi32, strided<[1]>>
  memref.copy %from0, %to0 : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32, strided<[1]>>
  %from1 = memref.subview %A[0] [%tail] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  %to1 = memref.subview %t[%head] [%tail] [1] : memref<2xi32> to memref<?xi32, strided<[1], offset: ?>>
  memref.copy %from1, %to1 : memref<?xi32, strided<[1]>> to memref<?xi32, strided<[1], offset: ?>>
  memref.copy %t, %B : memref<2xi32> to memref<2xi32>
  return
}
