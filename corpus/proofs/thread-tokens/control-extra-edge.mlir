// Stores to distinct arguments are chained, which is harmless.

// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %s = tile.store %v, %B[%c0] after %t : tensor<2xi32>, memref<2xi32>
  return
}
