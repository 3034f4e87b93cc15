// A global that becomes a block argument is still a constant if nothing writes
// it.

// OPTIONS: --alias=none
// EXPECT: proved

memref.global "private" @g : memref<2xi32> = dense<3>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<2xi32>
  cf.br ^n(%g : memref<2xi32>)
^n(%m: memref<2xi32>):
  %v = memref.load %m[%c0] : memref<2xi32>
  return %v : i32
}

// -----

memref.global "private" @g : memref<2xi32> = dense<3>
func.func @f() -> i32 {
  %i3 = arith.constant 3 : i32
  return %i3 : i32
}
