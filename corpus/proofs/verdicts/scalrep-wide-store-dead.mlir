// affine-scalrep erases a store of four lanes, which run down a contiguous
// column as those of vector.store do, because a store of one lane starts at the
// same cell.

// EXPECT: refuted (value) with --alias=none

func.func @stamp(%col: memref<6x1xi32>, %v: vector<4xi32>, %head: vector<1xi32>) {
  affine.vector_store %v, %col[0, 0] : memref<6x1xi32>, vector<4xi32>
  affine.vector_store %head, %col[0, 0] : memref<6x1xi32>, vector<1xi32>
  return
}

// -----

module {
  func.func @stamp(%arg0: memref<6x1xi32>, %arg1: vector<4xi32>, %arg2: vector<1xi32>) {
    affine.vector_store %arg2, %arg0[0, 0] : memref<6x1xi32>, vector<1xi32>
    return
  }
}
