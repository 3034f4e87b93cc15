// The private global is written before every read and seen by nothing else.

// EXPECT: proved with --alias=none

memref.global "private" @tmp : memref<i32> = uninitialized
func.func @square(%x: i32) -> i32 {
  %g = memref.get_global @tmp : memref<i32>
  memref.store %x, %g[] : memref<i32>
  %y = memref.load %g[] : memref<i32>
  %r = arith.muli %y, %y : i32
  return %r : i32
}

// -----

func.func @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
