// A lane that an unknown mask switches off is poison.

// EXPECT: refuted (value)

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %0 = arith.muli %arg2, %arg2 : i32
    %1 = arith.addi %0, %arg2 : i32
    %c152411370_i32 = arith.constant 152411370 : i32
    %2 = arith.cmpi eq, %1, %c152411370_i32 : i32
    %true = arith.constant true
    %3 = arith.xori %2, %true : i1
    %splat = tensor.splat %3 : tensor<1xi1>
    %cst = arith.constant dense<0> : tensor<1xindex>
    %tile = tile.gather %arg0[%cst] : memref<4xi32> -> tensor<1xi32>
    tile.store %tile, %arg1[%c0] : tensor<1xi32>, memref<4xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %0 = arith.muli %arg2, %arg2 : i32
    %1 = arith.addi %0, %arg2 : i32
    %c152411370_i32 = arith.constant 152411370 : i32
    %2 = arith.cmpi eq, %1, %c152411370_i32 : i32
    %true = arith.constant true
    %3 = arith.xori %2, %true : i1
    %splat = tensor.splat %3 : tensor<1xi1>
    %cst = arith.constant dense<0> : tensor<1xindex>
    %tile = tile.gather %arg0[%cst] mask %splat : memref<4xi32> -> tensor<1xi32>
    tile.store %tile, %arg1[%c0] : tensor<1xi32>, memref<4xi32>
    return
  }
}
