// A cast of a subview of A still meets A, and still misses B.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %half = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %P = memref.cast %half : memref<2xi32, strided<[1]>> to memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
