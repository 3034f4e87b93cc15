// An atomic of memref is at least as strong as a tile release.

// EXPECT: proved

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %arg0[%c0] : memref<4xi32>
    %cst = arith.constant dense<1> : tensor<1xi32>
    %cst_0 = arith.constant dense<0> : tensor<1xindex>
    %old = tile.atomic_rmw add release %cst, %arg1[%cst_0] : tensor<1xi32>, memref<1xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %arg0[%c0] : memref<4xi32>
    %0 = memref.atomic_rmw addi %c1_i32, %arg1[%c0] : (i32, memref<1xi32>) -> i32
    return
  }
}
