// The load of one round waits for the store of the last.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.while (%i = %c0) : (index) -> (index, tensor<1xi32>) {
    %a = tile.load %A[%i] : memref<4xi32> -> tensor<1xi32>
    %more = arith.cmpi slt, %i, %c2 : index
    scf.condition(%more) %i, %a : index, tensor<1xi32>
  } do {
  ^bb0(%i: index, %a: tensor<1xi32>):
    %next = arith.addi %i, %c1 : index
    tile.store %a, %A[%next] : tensor<1xi32>, memref<4xi32>
    scf.yield %next : index
  }
  return
}
