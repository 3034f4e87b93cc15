// The release that raises the flag becomes relaxed and moves above the store,
// while an idle atomic becomes a release.

// EXPECT: refuted (order)

func.func @k(%D: memref<4xi32> {llvm.noalias}, %F: memref<4xi32> {llvm.noalias}, %G: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  tile.store %one, %D[%c0] : tensor<1xi32>, memref<4xi32>
  %o0 = tile.atomic_rmw add release %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  %o1 = tile.atomic_rmw add relaxed %zero, %F[%i] : tensor<1xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%D: memref<4xi32> {llvm.noalias}, %F: memref<4xi32> {llvm.noalias}, %G: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %o0 = tile.atomic_rmw add relaxed %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  tile.store %one, %D[%c0] : tensor<1xi32>, memref<4xi32>
  %o1 = tile.atomic_rmw add release %zero, %F[%i] : tensor<1xi32>, memref<4xi32>
  return
}
