// The indices of a scatter are computed in i32, and then cast.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %lanes = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  scf.for %j = %c0 to %n step %c4 : i32 {
    %first = tensor.splat %j : tensor<4xi32>
    %all = arith.addi %first, %lanes : tensor<4xi32>
    %at = arith.index_cast %all : tensor<4xi32> to tensor<4xindex>
    tile.scatter %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}
