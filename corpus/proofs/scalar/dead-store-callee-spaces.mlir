// A caller may cast to workgroup memory too, and the load then sees the first store.

// PIPELINE: remove-dead-code
// EXPECT: proved

func.func private @f(%A: memref<2xi32>, %B: memref<2xi32, 3>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %A[%c0] : memref<2xi32>
  %v = memref.load %B[%c0] : memref<2xi32, 3>
  %s = arith.addi %v, %x : i32
  memref.store %s, %A[%c0] : memref<2xi32>
  return %v : i32
}
func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %B = memref.memory_space_cast %A : memref<2xi32> to memref<2xi32, 3>
  %r = call @f(%A, %B, %x) : (memref<2xi32>, memref<2xi32, 3>, i32) -> i32
  return %r : i32
}
