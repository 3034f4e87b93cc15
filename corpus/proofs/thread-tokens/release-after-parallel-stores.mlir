// The stores of the loop are unordered, and the release waits for them all.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  scf.for %i = %c0 to %c4 step %c2 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  %old = tile.atomic_rmw xchg release %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}
