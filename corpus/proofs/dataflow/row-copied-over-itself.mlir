// A dimension of one cell makes no loop, and the two views still overlap.

// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

func.func @f(%A: memref<4x1000000xf32>) {
  %from = memref.subview %A[1, 0] [1, 500001] [1, 1] : memref<4x1000000xf32> to memref<1x500001xf32, strided<[1000000, 1], offset: 1000000>>
  %to = memref.subview %A[1, 499999] [1, 500001] [1, 1] : memref<4x1000000xf32> to memref<1x500001xf32, strided<[1000000, 1], offset: 1499999>>
  memref.copy %from, %to : memref<1x500001xf32, strided<[1000000, 1], offset: 1000000>> to memref<1x500001xf32, strided<[1000000, 1], offset: 1499999>>
  return
}
