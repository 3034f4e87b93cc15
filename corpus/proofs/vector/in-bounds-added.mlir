// Without in_bounds, lanes past the end are padding.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<?xi32>, %i: index, %v: i32) -> vector<4xi32> {
  %r = vector.transfer_read %A[%i], %v : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// -----
func.func @k(%A: memref<?xi32>, %i: index, %v: i32) -> vector<4xi32> {
  %r = vector.transfer_read %A[%i], %v {in_bounds = [true]} : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
