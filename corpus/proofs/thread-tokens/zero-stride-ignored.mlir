// The stores have different indices, but with a zero stride the same address.

// EXPECT: refuted (race)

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

// -----

func.func @k(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %root = tile.make_token
  scf.for %i = %c0 to %c4 step %c1 {
    %t = tile.store %u, %A[%i] after %root : tensor<1xi32>, memref<4xi32, strided<[?]>>
  }
  return
}
