// The store waits for a relaxed atomic as if that were an acquire, which is
// harmless.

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

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %root = tile.make_token
  %old, %t = tile.atomic_rmw add relaxed %u, %Flag[%at] after %root : tensor<1xi32>, memref<1xi32>
  %s = tile.store %v, %A[%c0] after %t : tensor<2xi32>, memref<2xi32>
  return
}
