// A lane that an unknown extent switches off is poison.

// EXPECT: refuted (value)

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %arg2, %arg2 : i32
    %1 = arith.addi %0, %arg2 : i32
    %c152411370_i32 = arith.constant 152411370 : i32
    %2 = arith.cmpi eq, %1, %c152411370_i32 : i32
    %3 = arith.select %2, %c3, %c4 : index
    %tile = tile.load %arg0[%c0] : memref<4xi32> -> tensor<4xi32>
    tile.store %tile, %arg1[%c0] : tensor<4xi32>, memref<4xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %arg2, %arg2 : i32
    %1 = arith.addi %0, %arg2 : i32
    %c152411370_i32 = arith.constant 152411370 : i32
    %2 = arith.cmpi eq, %1, %c152411370_i32 : i32
    %3 = arith.select %2, %c3, %c4 : index
    %tile = tile.load %arg0[%c0] extent [%3] : memref<4xi32> -> tensor<4xi32>
    tile.store %tile, %arg1[%c0] : tensor<4xi32>, memref<4xi32>
    return
  }
}
