// The store does not wait for the load of the same cells.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %sum = arith.addi %a, %b : tensor<2xi32>
  tile.store %sum, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %a, %ta = tile.load %A[%c0] after %root : memref<2xi32> -> tensor<2xi32>
  %b, %tb = tile.load %B[%c0] after %root : memref<2xi32> -> tensor<2xi32>
  %sum = arith.addi %a, %b : tensor<2xi32>
  %t = tile.store %sum, %A[%c0] after %tb : tensor<2xi32>, memref<2xi32>
  return
}
