// Each load has padding of its own.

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
  %c3 = arith.constant 3 : index
  %x = tile.load %A[%c0] extent [%c3] : memref<3xi32> -> tensor<4xi32>
  %p = tile.freeze %x : tensor<4xi32>
  %y = tile.load %A[%c0] extent [%c3] : memref<3xi32> -> tensor<4xi32>
  %q = tile.freeze %y : tensor<4xi32>
  %d = arith.subi %p, %q : tensor<4xi32>
  tile.store %d, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
