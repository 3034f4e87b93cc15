// An atomic on F grows stronger, and an idle relaxed one on G is dropped.

// EXPECT: proved

func.func @k(%D: memref<4xi32> {llvm.noalias}, %F: memref<4xi32> {llvm.noalias}, %G: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %o0 = tile.atomic_rmw add relaxed %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  tile.store %one, %D[%c0] : tensor<1xi32>, memref<4xi32>
  %o1 = tile.atomic_rmw add release %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  %o2 = tile.atomic_rmw add relaxed %zero, %G[%i] : tensor<1xi32>, memref<4xi32>
  %o3 = tile.atomic_rmw add release %one, %G[%i] : tensor<1xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%D: memref<4xi32> {llvm.noalias}, %F: memref<4xi32> {llvm.noalias}, %G: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %o0 = tile.atomic_rmw add release %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  tile.store %one, %D[%c0] : tensor<1xi32>, memref<4xi32>
  %o1 = tile.atomic_rmw add release %one, %F[%i] : tensor<1xi32>, memref<4xi32>
  %o3 = tile.atomic_rmw add release %one, %G[%i] : tensor<1xi32>, memref<4xi32>
  return
}
