// Index 0 of the select may be index 2 of A.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %Low = memref.subview %A[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %High = memref.subview %A[%c2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %P = arith.select %c, %Low, %High : memref<2xi32, strided<[1], offset: ?>>
  tile.store %v, %A[%c2] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>
  return
}
