// A read-only one may not.

// EXPECT: refuted (undefined)

func.func @k(%t: tensor<4xi32> {bufferization.writable = false}, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: memref<4xi32>, %v: i32) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  memref.store %v, %t[%c0] : memref<4xi32>
  return %t : memref<4xi32>
}
