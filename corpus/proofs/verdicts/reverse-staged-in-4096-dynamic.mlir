// The staging buffer holds 4,096 cells, and the input may be longer.

// EXPECT: refuted (undefined) with --alias=none

module {
  func.func @reverse(%arg0: memref<?xi32>, %arg1: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.subi %dim, %c1 : index
    scf.for %arg2 = %c0 to %dim step %c1 {
      %1 = memref.load %arg0[%arg2] : memref<?xi32>
      %2 = arith.subi %0, %arg2 : index
      memref.store %1, %arg1[%2] : memref<?xi32>
    }
    return
  }
}

// -----

module {
  func.func @reverse(%arg0: memref<?xi32>, %arg1: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.subi %dim, %c1 : index
    %alloc = memref.alloc() : memref<4096xi32>
    scf.for %arg2 = %c0 to %dim step %c1 {
      %1 = memref.load %arg0[%arg2] : memref<?xi32>
      memref.store %1, %alloc[%arg2] : memref<4096xi32>
    }
    scf.for %arg2 = %c0 to %dim step %c1 {
      %1 = arith.subi %0, %arg2 : index
      %2 = memref.load %alloc[%1] : memref<4096xi32>
      memref.store %2, %arg1[%arg2] : memref<?xi32>
    }
    memref.dealloc %alloc : memref<4096xi32>
    return
  }
}
