// A clone may be an alias, so nothing is refuted that rests on writing to it.

// EXPECT: unknown

func.func @k(%A: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %m = bufferization.clone %A : memref<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return
}
// -----
func.func @k(%m: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  memref.store %v, %m[%c0] : memref<4xi32>
  return
}
