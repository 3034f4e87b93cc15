// Another module may name the global.

// OPTIONS: --alias=none
// EXPECT: unsupported

memref.global @state : memref<i32> = dense<5>
func.func @f() -> i32 {
  %g = memref.get_global @state : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}

// -----

memref.global "private" @state : memref<i32> = dense<5>
func.func @f() -> i32 {
  %g = memref.get_global @state : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}
