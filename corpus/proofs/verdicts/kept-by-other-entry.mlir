// A callee may have kept the global that another entry point gave it.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

memref.global "private" @g : memref<i32> = dense<0>
func.func private @register(memref<i32>)
func.func private @wait()
func.func @init() {
  %g = memref.get_global @g : memref<i32>
  call @register(%g) : (memref<i32>) -> ()
  return
}
func.func @poll() -> i32 {
  %g = memref.get_global @g : memref<i32>
  call @wait() : () -> ()
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}

// -----

memref.global "private" @g : memref<i32> = dense<0>
func.func private @register(memref<i32>)
func.func private @wait()
func.func @init() {
  %g = memref.get_global @g : memref<i32>
  call @register(%g) : (memref<i32>) -> ()
  return
}
func.func @poll() -> i32 {
  %g = memref.get_global @g : memref<i32>
  %v = memref.load %g[] : memref<i32>
  call @wait() : () -> ()
  return %v : i32
}
