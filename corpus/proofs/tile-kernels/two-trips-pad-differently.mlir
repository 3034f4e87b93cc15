// Each trip has padding of its own.

// EXPECT: refuted (value)

func.func @k(%A: memref<3xi32> {llvm.noalias}, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %d = arith.constant dense<0> : tensor<4xi32>
  tile.store %d, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<3xi32> {llvm.noalias}, %B: memref<4xi32>) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant dense<0> : tensor<4xi32>
  %d = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %zero) -> tensor<4xi32> {
    %x = tile.load %A[%c0] extent [%c3] : memref<3xi32> -> tensor<4xi32>
    %p = tile.freeze %x : tensor<4xi32>
    %next = arith.xori %sum, %p : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  tile.store %d, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
