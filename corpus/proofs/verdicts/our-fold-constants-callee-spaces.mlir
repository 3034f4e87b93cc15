// A caller passes a buffer and its memory_space_cast to one private function.

// PIPELINE: fold-constants
// EXPECT: proved

func.func private @f(%A: memref<4xi32>, %B: memref<4xi32, 1>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %B[%c0] : memref<4xi32, 1>
  memref.store %x, %A[%c0] : memref<4xi32>
  %w = memref.load %B[%c0] : memref<4xi32, 1>
  %s = arith.subi %v, %w : i32
  return %s : i32
}
func.func @k(%A: memref<4xi32>, %x: i32) -> i32 {
  %B = memref.memory_space_cast %A : memref<4xi32> to memref<4xi32, 1>
  %r = call @f(%A, %B, %x) : (memref<4xi32>, memref<4xi32, 1>, i32) -> i32
  return %r : i32
}
