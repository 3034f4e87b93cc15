// The tiles of two trips cannot meet, so each waits only for what came before
// the loop.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<8xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %offset = arith.muli %i, %c2 : index
    tile.store %v, %A[%offset] : tensor<2xi32>, memref<8xi32>
  }
  %a = tile.load %A[%c6] : memref<8xi32> -> tensor<2xi32>
  return
}
