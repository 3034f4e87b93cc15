// B may overlap the tile of another trip.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c2 {
    %b = tile.load %B[%i] : memref<4xi32> -> tensor<2xi32>
    tile.store %b, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}
