// The store uses the loaded value but not its token, and data dependence orders
// nothing, so it races when A and B overlap.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %v = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  %w = arith.addi %v, %c1_4xi32 : tensor<4xi32>
  tile.store %w, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %root = tile.make_token
  %v, %t1 = tile.load %A[%c0] after %root : memref<4xi32> -> tensor<4xi32>
  %w = arith.addi %v, %c1_4xi32 : tensor<4xi32>
  %t2 = tile.store %w, %B[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}
