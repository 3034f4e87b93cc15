// The stride may be zero, and then all trips hit one cell.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    tile.store %u, %A[%i] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  }
  return
}
