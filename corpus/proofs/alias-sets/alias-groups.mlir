// Only A and C share a group.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {memproof.alias_groups = [0]},
             %B: memref<2xi32> {memproof.alias_groups = [1]},
             %C: memref<2xi32> {memproof.alias_groups = [0, 2]}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %C[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
