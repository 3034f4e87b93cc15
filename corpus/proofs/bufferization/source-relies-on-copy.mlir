// The source changes the buffer under a tensor that is safe only if the loop copies it.

// PIPELINE: canonicalize
// EXPECT: unknown

func.func @k(%A: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %t) -> tensor<2xi32> {
    scf.yield %a : tensor<2xi32>
  }
  memref.store %v, %A[%c0] : memref<2xi32>
  %x = tensor.extract %r[%c0] : tensor<2xi32>
  return %x : i32
}
