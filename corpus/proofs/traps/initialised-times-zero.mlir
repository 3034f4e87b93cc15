// The cell holds a scalar argument, which is never poison, so zero times it is
// 0.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %B[%c0] : memref<1xi32>
  return
}

// -----

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %t = memref.alloc() : memref<1xi32>
  memref.store %x, %t[%c0] : memref<1xi32>
  %u = memref.load %t[%c0] : memref<1xi32>
  %z = arith.muli %u, %c0_i32 : i32
  memref.store %z, %B[%c0] : memref<1xi32>
  memref.dealloc %t : memref<1xi32>
  return
}
