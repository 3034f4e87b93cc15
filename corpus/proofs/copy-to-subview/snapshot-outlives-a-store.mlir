// The tile of A is read again after A is written, so it must stay a copy.

// PIPELINE: tile-to-memref,copy-to-subview
// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %t1 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %t2 = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %t3 = arith.addi %t1, %t2 : tensor<2xi32>
  tile.store %t3, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %t4 = arith.addi %t1, %t3 : tensor<2xi32>
  tile.store %t4, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
