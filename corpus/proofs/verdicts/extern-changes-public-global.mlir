// The external function may write the public global, so the second load cannot
// reuse the first.

// EXPECT: refuted (value) with --alias=none

memref.global @ticks : memref<i32> = dense<0>
func.func private @tick()
func.func @elapsed() -> i32 {
  %g = memref.get_global @ticks : memref<i32>
  %a = memref.load %g[] : memref<i32>
  func.call @tick() : () -> ()
  %b = memref.load %g[] : memref<i32>
  %d = arith.subi %b, %a : i32
  return %d : i32
}

// -----

memref.global @ticks : memref<i32> = dense<0>
func.func private @tick()
func.func @elapsed() -> i32 {
  %g = memref.get_global @ticks : memref<i32>
  %a = memref.load %g[] : memref<i32>
  func.call @tick() : () -> ()
  %d = arith.subi %a, %a : i32
  return %d : i32
}
