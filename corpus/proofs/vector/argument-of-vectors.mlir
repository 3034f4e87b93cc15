// EXPECT: refuted (value)
func.func @f(%A: memref<4xvector<2xi32>>, %i: index) -> i32 {
  %v = memref.load %A[%i] : memref<4xvector<2xi32>>
  %x = vector.extract %v[1] : i32 from vector<2xi32>
  return %x : i32
}
// -----
func.func @f(%A: memref<4xvector<2xi32>>, %i: index) -> i32 {
  %v = memref.load %A[%i] : memref<4xvector<2xi32>>
  %x = vector.extract %v[0] : i32 from vector<2xi32>
  return %x : i32
}
