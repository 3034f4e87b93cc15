// A scalar store takes no token, so the function stays in program order.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  memref.store %x, %A[%c0] : memref<2xi32>
  return
}
