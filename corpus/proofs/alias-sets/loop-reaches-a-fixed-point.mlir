// Three memrefs rotate, so C reaches the first place only after two trips.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias},
             %B: memref<2xi32> {llvm.noalias},
             %C: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P:3 = scf.for %i = %c0 to %c2 step %c1 iter_args(%X = %A, %Y = %B, %Z = %C) -> (memref<2xi32>, memref<2xi32>, memref<2xi32>) {
    scf.yield %Y, %Z, %X : memref<2xi32>, memref<2xi32>, memref<2xi32>
  }
  tile.store %v, %C[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P#0[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
