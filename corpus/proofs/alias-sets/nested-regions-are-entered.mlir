// A view that is made two regions deep has the set of its source.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c1 step %c1 {
    scf.if %c {
      %P = memref.cast %A : memref<2xi32> to memref<?xi32>
      tile.store %v, %P[%c0] : tensor<2xi32>, memref<?xi32>
    }
  }
  return
}
