// The store through a memref of unknown origin waits for nothing.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = memref.reinterpret_cast %A to offset: [0], sizes: [2], strides: [1] : memref<2xi32> to memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %P = memref.reinterpret_cast %A to offset: [0], sizes: [2], strides: [1] : memref<2xi32> to memref<2xi32>
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %s = tile.store %v, %P[%c0] after %root : tensor<2xi32>, memref<2xi32>
  return
}
