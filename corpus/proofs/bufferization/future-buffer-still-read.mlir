// to_buffer folds away, so the store changes %t.

// EXPECT: refuted (undefined)

func.func @k(%t: tensor<4xi32>, %v: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}
// -----
func.func @k(%t: tensor<4xi32>, %v: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %r = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}
