// But not past the last.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<3x4xi32>) -> vector<4xi32> {
  %c2 = arith.constant 2 : index
  %r = vector.load %A[%c2, %c2] : memref<3x4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
