// affine.vector_store lowers to exactly this vector.store, whose lanes run down
// a contiguous column.

// EXPECT: proved with --alias=none

module {
  func.func @stamp(%arg0: memref<6x1xi32>, %arg1: vector<4xi32>, %arg2: vector<1xi32>) {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    vector.store %arg1, %arg0[%c0, %c0_0] : memref<6x1xi32>, vector<4xi32>
    %c0_1 = arith.constant 0 : index
    %c0_2 = arith.constant 0 : index
    vector.store %arg2, %arg0[%c0_1, %c0_2] : memref<6x1xi32>, vector<1xi32>
    return
  }
}

// -----

func.func @stamp(%col: memref<6x1xi32>, %v: vector<4xi32>, %head: vector<1xi32>) {
  affine.vector_store %v, %col[0, 0] : memref<6x1xi32>, vector<4xi32>
  affine.vector_store %head, %col[0, 0] : memref<6x1xi32>, vector<1xi32>
  return
}
