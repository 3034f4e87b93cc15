// MLIR documents a lane outside its row as undefined, but lowers it to the next row.
// EXPECT: unknown
func.func @f(%A: memref<3x4xi32>, %at: vector<1xindex>, %x: vector<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<1xi1>
  %v = vector.gather %A[%c0, %c0] [%at], %on, %x : memref<3x4xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  %r = vector.extract %v[0] : i32 from vector<1xi32>
  return %r : i32
}
// -----
func.func @f(%A: memref<3x4xi32>, %at: vector<1xindex>, %x: vector<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %i = vector.extract %at[0] : index from vector<1xindex>
  %r = memref.load %A[%c0, %i] : memref<3x4xi32>
  return %r : i32
}
