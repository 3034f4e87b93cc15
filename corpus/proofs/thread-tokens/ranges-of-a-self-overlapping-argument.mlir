// Different indices may be one cell.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  tile.store %u, %A[%c0] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  tile.store %u, %A[%c2] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  return
}
