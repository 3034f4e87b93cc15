// A private global has only changed its name.

// EXPECT: proved with --alias=none

memref.global "private" @count : memref<i32> = dense<0>
func.func @next() -> i32 {
  %one = arith.constant 1 : i32
  %g = memref.get_global @count : memref<i32>
  %k = memref.load %g[] : memref<i32>
  %r = arith.addi %k, %one : i32
  memref.store %r, %g[] : memref<i32>
  return %r : i32
}

// -----

memref.global "private" @count_0 : memref<i32> = dense<0>
func.func @next() -> i32 {
  %one = arith.constant 1 : i32
  %g = memref.get_global @count_0 : memref<i32>
  %k = memref.load %g[] : memref<i32>
  %r = arith.addi %k, %one : i32
  memref.store %r, %g[] : memref<i32>
  return %r : i32
}
