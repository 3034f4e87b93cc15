// Another block may own the cells that the target writes back.

// EXPECT: refuted (order)

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %x = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %x, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %x = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %x, %B[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
