// A relaxed atomic orders nothing in other memory.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %old = tile.atomic_rmw add relaxed %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
