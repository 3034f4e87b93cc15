// The stores of all trips may run side by side.

// OPTIONS: --tokens
// EXPECT: proved

func.func @k(%A: memref<?xi32> {llvm.noalias}, %n: index) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %step = arith.constant 1024 : index
  %lanes = arith.constant dense<1> : tensor<1024xi32>
  %root = tile.make_token
  scf.for %i = %c0 to %n step %c1 {
    %offset = arith.muli %i, %step overflow<nsw> : index
    %t = tile.store %lanes, %A[%offset] after %root : tensor<1024xi32>, memref<?xi32>
  }
  return
}
