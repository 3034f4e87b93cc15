// A memref passes through both regions of a while.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r:2 = scf.while (%i = %c0, %X = %A) : (index, memref<2xi32>) -> (index, memref<2xi32>) {
    %more = arith.cmpi slt, %i, %c1 : index
    scf.condition(%more) %i, %X : index, memref<2xi32>
  } do {
  ^bb0(%i: index, %X: memref<2xi32>):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %B : index, memref<2xi32>
  }
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %r#1[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
