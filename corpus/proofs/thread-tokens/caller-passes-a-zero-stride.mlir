// The promise of distinct cells does not bind a caller in the module.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func private @callee(%A: memref<4xi32, strided<[?]>>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  tile.store %u, %A[%c0] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  tile.store %u, %A[%c2] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  return
}

func.func @k(%A: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %P = memref.reinterpret_cast %A to offset: [0], sizes: [4], strides: [%c0] : memref<1xi32> to memref<4xi32, strided<[?]>>
  call @callee(%P) : (memref<4xi32, strided<[?]>>) -> ()
  return
}
