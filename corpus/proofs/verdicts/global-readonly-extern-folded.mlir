// A callee that only reads a global leaves it a constant.

// OPTIONS: --alias=none
// EXPECT: proved

memref.global "private" @g : memref<i32> = dense<3>
func.func private @show(memref<i32> {llvm.readonly})
func.func @get() -> i32 {
  %g = memref.get_global @g : memref<i32>
  call @show(%g) : (memref<i32>) -> ()
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}

// -----

memref.global "private" @g : memref<i32> = dense<3>
func.func private @show(memref<i32> {llvm.readonly})
func.func @get() -> i32 {
  %i3 = arith.constant 3 : i32
  %g = memref.get_global @g : memref<i32>
  call @show(%g) : (memref<i32>) -> ()
  %v = memref.load %g[] : memref<i32>
  return %i3 : i32
}
