// The sides differ only if the vector leaves its row, and MLIR does not say whether it may.

// EXPECT: unknown

func.func @k(%A: memref<3x4xi32>, %i: index, %j: index) -> i32 {
  %v = vector.load %A[%i, %j] : memref<3x4xi32>, vector<2xi32>
  %r = vector.extract %v[1] : i32 from vector<2xi32>
  return %r : i32
}
// -----
func.func @k(%A: memref<3x4xi32>, %i: index, %j: index) -> i32 {
  %c1 = arith.constant 1 : index
  %next = arith.addi %j, %c1 : index
  %r = memref.load %A[%i, %next] : memref<3x4xi32>
  return %r : i32
}
