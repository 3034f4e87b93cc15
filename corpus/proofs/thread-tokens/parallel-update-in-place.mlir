// Each trip reads and writes its own tile, however many trips there are.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %n step %c2 {
    %a = tile.load %A[%i] : memref<?xi32> -> tensor<2xi32>
    %sum = arith.addi %a, %v : tensor<2xi32>
    tile.store %sum, %A[%i] : tensor<2xi32>, memref<?xi32>
  }
  return
}
