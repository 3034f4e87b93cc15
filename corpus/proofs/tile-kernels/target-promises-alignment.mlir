// Only the target takes its argument to be aligned.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %x = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %x, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.align = 16 : i64}, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %x = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %x, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
