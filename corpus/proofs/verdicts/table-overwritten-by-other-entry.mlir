// Another entry point of the target overwrites a global that the source only
// reads.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

memref.global "private" @g : memref<2xi32> = dense<3>
func.func @get() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<2xi32>
  %v = memref.load %g[%c0] : memref<2xi32>
  return %v : i32
}
func.func @other(%x: i32) {
  return
}

// -----

memref.global "private" @g : memref<2xi32> = dense<3>
func.func @get() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<2xi32>
  %v = memref.load %g[%c0] : memref<2xi32>
  return %v : i32
}
func.func @other(%x: i32) {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<2xi32>
  memref.store %x, %g[%c0] : memref<2xi32>
  return
}
