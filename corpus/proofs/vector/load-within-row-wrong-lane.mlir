// Inputs on which the vector stays in its row still refute.

// EXPECT: refuted (value)

func.func @k(%A: memref<3x4xi32>, %i: index, %j: index) -> i32 {
  %v = vector.load %A[%i, %j] : memref<3x4xi32>, vector<2xi32>
  %r = vector.extract %v[1] : i32 from vector<2xi32>
  return %r : i32
}
// -----
func.func @k(%A: memref<3x4xi32>, %i: index, %j: index) -> i32 {
  %r = memref.load %A[%i, %j] : memref<3x4xi32>
  return %r : i32
}
