// Modulo 2^64, eight times the counter is the same in both trips.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %big = arith.constant 0x2000000000000000 : index
  %end = arith.constant 0x2000000000000001 : index
  scf.for %i = %c0 to %end step %big {
    %offset = arith.muli %i, %c8 : index
    tile.store %v, %A[%offset] : tensor<2xi32>, memref<4xi32>
  }
  return
}
