// Lanes may run on into the next row of memory that has no gaps.

// EXPECT: proved

func.func @k(%A: memref<3x4xi32>) -> vector<8xi32> {
  %c2 = arith.constant 2 : index
  %flat = memref.collapse_shape %A [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %r = vector.load %flat[%c2] : memref<12xi32>, vector<8xi32>
  return %r : vector<8xi32>
}
// -----
func.func @k(%A: memref<3x4xi32>) -> vector<8xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = vector.load %A[%c0, %c2] : memref<3x4xi32>, vector<8xi32>
  return %r : vector<8xi32>
}
