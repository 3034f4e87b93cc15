// The load moves above the call that waits for an earlier call to fill the
// buffer.

// EXPECT: refuted (value) with --alias=none

func.func private @start_fill(memref<4xi32>)
func.func private @wait_fill()
func.func @receive(%buf: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @start_fill(%buf) : (memref<4xi32>) -> ()
  func.call @wait_fill() : () -> ()
  %v = memref.load %buf[%c0] : memref<4xi32>
  return %v : i32
}

// -----

func.func private @start_fill(memref<4xi32>)
func.func private @wait_fill()
func.func @receive(%buf: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @start_fill(%buf) : (memref<4xi32>) -> ()
  %v = memref.load %buf[%c0] : memref<4xi32>
  func.call @wait_fill() : () -> ()
  return %v : i32
}
