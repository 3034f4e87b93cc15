// The load may overtake the acquire that guards it.

// EXPECT: refuted (order)

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %old = tile.atomic_rmw or acquire %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %root = tile.make_token
  %old, %t = tile.atomic_rmw or acquire %u, %Flag[%at] after %root : tensor<1xi32>, memref<1xi32>
  %a, %s = tile.load %A[%c0] after %root : memref<2xi32> -> tensor<2xi32>
  return
}
