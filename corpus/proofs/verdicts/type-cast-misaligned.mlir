// A store to a memref of vectors needs the vector's alignment, which the
// argument does not have.

// EXPECT: refuted (undefined) with --alias=none

func.func @fill(%A: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : f32 to vector<4xf32>
  vector.store %v, %A[%c0] : memref<4xf32>, vector<4xf32>
  return
}

// -----

func.func @fill(%A: memref<4xf32>, %x: f32) {
  %v = vector.broadcast %x : f32 to vector<4xf32>
  %m = vector.type_cast %A : memref<4xf32> to memref<vector<4xf32>>
  memref.store %v, %m[] : memref<vector<4xf32>>
  return
}
