// The former tensor then holds the result, and is no longer scratch.

// EXPECT: refuted (value)

func.func @k(%t: memref<4xi32> {memproof.origin = "tensor"}, %v: i32) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  memref.store %v, %t[%c0] : memref<4xi32>
  return %t : memref<4xi32>
}
// -----
func.func @k(%t: memref<4xi32>, %v: i32) {
  return
}
