// An expanded shape is not column-major.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = memref.expand_shape %A [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  %r = memref.load %v[%c1, %c0] : memref<2x2xi32>
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = memref.load %A[%c1] : memref<4xi32>
  return %r : i32
}
