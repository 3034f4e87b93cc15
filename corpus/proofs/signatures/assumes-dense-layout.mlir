// The buffer of a tensor may have any strides.

// EXPECT: refuted

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: memref<4xi32, strided<[?], offset: ?>>, %v: i32) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.reinterpret_cast %t to offset: [0], sizes: [4], strides: [1] : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return %m : memref<4xi32>
}
