// A result may become an argument, which overlaps nothing.

// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: memref<4xi32>, %v: i32, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  memref.copy %t, %out : memref<4xi32> to memref<4xi32>
  memref.store %v, %out[%c0] : memref<4xi32>
  return
}
