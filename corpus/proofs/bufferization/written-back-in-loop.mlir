// The accumulator is stored to its own buffer in each iteration, and read again in the next.

// PIPELINE: one-shot-bufferize
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %t) -> tensor<2xi32> {
    %s = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
    bufferization.materialize_in_destination %s in writable %A : (tensor<2xi32>, memref<2xi32>) -> ()
    scf.yield %s : tensor<2xi32>
  }
  return
}
