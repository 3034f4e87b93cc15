// A global that a branch yields is still a constant if nothing writes it.

// OPTIONS: --alias=none
// EXPECT: proved

memref.global "private" @g : memref<i32> = dense<3>
memref.global "private" @k : memref<i32> = dense<4>
func.func @get(%p: i1) -> i32 {
  %g = memref.get_global @g : memref<i32>
  %k = memref.get_global @k : memref<i32>
  %m = scf.if %p -> memref<i32> {
    scf.yield %g : memref<i32>
  } else {
    scf.yield %k : memref<i32>
  }
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

// -----

memref.global "private" @g : memref<i32> = dense<3>
memref.global "private" @k : memref<i32> = dense<4>
func.func @get(%p: i1) -> i32 {
  %i3 = arith.constant 3 : i32
  %i4 = arith.constant 4 : i32
  %v = arith.select %p, %i3, %i4 : i32
  return %v : i32
}
