// to_tensor folds away too.

// EXPECT: refuted (undefined)

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %s = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %m = memref.alloc() : memref<4xi32>
  memref.copy %s, %m : memref<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %r = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %r : tensor<4xi32>
}
