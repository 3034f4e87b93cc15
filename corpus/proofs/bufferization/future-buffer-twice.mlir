// One tensor has one buffer.

// EXPECT: refuted

func.func @k(%t: tensor<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  return %x : i32
}
// -----
func.func @k(%t: tensor<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %n = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %x = memref.load %n[%c0] : memref<4xi32>
  return %x : i32
}
