// Nothing writes the private global, so it always holds 3.

// EXPECT: proved with --alias=none

memref.global "private" @gain : memref<i32> = dense<3>
func.func @amplify(%x: i32) -> i32 {
  %g = memref.get_global @gain : memref<i32>
  %k = memref.load %g[] : memref<i32>
  %r = arith.muli %x, %k : i32
  return %r : i32
}

// -----

func.func @amplify(%x: i32) -> i32 {
  %k = arith.constant 3 : i32
  %r = arith.muli %x, %k : i32
  return %r : i32
}
