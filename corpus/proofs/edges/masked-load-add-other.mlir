// Padding refines poison.

// EXPECT: proved

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: index) {
    %c0 = arith.constant 0 : index
    %tile = tile.load %arg0[%c0] extent [%arg2] : memref<4xi32> -> tensor<4xi32>
    tile.store %tile, %arg1[%c0] : tensor<4xi32>, memref<4xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: index) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %tile = tile.load %arg0[%c0] extent [%arg2] other(%c0_i32 : i32) : memref<4xi32> -> tensor<4xi32>
    tile.store %tile, %arg1[%c0] : tensor<4xi32>, memref<4xi32>
    return
  }
}
