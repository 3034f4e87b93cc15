// A loop that does not run gives its initial memref.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = scf.for %i = %c0 to %n step %c1 iter_args(%X = %A) -> memref<2xi32> {
    scf.yield %B : memref<2xi32>
  }
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
