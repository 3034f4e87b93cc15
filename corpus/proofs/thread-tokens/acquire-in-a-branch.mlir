// The branch carries the acquire out to what follows.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  scf.if %c {
    %old = tile.atomic_rmw or acquire %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}
