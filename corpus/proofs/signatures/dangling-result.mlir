// The returned buffer has been freed.

// EXPECT: refuted (undefined)

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: memref<4xi32>, %v: i32) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  memref.copy %t, %m : memref<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %m : memref<4xi32>
}
