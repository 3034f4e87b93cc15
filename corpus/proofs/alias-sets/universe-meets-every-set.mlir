// A reinterpret_cast of an argument gives the universe, which meets even a
// noalias argument.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = memref.reinterpret_cast %A to offset: [0], sizes: [2], strides: [1] : memref<2xi32> to memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
