// A clone may be an alias, so writing it is undefined, and canonicalize then
// writes the argument.

// EXPECT: refuted (undefined) with --alias=none

func.func @f(%A: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  memref.store %x, %b[%c0] : memref<2xi32>
  %r = memref.load %b[%c1] : memref<2xi32>
  memref.dealloc %b : memref<2xi32>
  return %r : i32
}

// -----

func.func @f(%A: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = bufferization.clone %A : memref<2xi32> to memref<2xi32>
  memref.store %x, %b[%c0] : memref<2xi32>
  %r = memref.load %b[%c1] : memref<2xi32>
  memref.dealloc %b : memref<2xi32>
  return %r : i32
}
