// The update keeps the other cells of the tensor, one of which the store has changed by then.

// EXPECT: refuted (value)

func.func @k(%A: memref<2xi32>, %v: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %r = tensor.insert %v into %t[%c0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
func.func @k(%A: memref<2xi32>, %v: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  memref.store %v, %A[%c1] : memref<2xi32>
  %r = tensor.insert %v into %t[%c0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
