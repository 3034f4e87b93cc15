// The source of the copy is overwritten through another memory space.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func private @f(%A: memref<2xi32>, %B: memref<2xi32, 1>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.store %x, %B[%c0] : memref<2xi32, 1>
  %v = memref.load %t[%c0] : memref<2xi32>
  return %v : i32
}
func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %B = memref.memory_space_cast %A : memref<2xi32> to memref<2xi32, 1>
  %r = call @f(%A, %B, %x) : (memref<2xi32>, memref<2xi32, 1>, i32) -> i32
  return %r : i32
}
