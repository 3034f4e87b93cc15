// A store to a mutable global is forwarded across a store to another global,
// which cannot overlap it.

// EXPECT: proved
// EXPECT: proved with --alias=none

memref.global @state : memref<2xi32> = dense<0>
memref.global @other : memref<2xi32> = dense<0>
func.func @k() -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %state = memref.get_global @state : memref<2xi32>
  %other = memref.get_global @other : memref<2xi32>
  memref.store %c1_i32, %state[%c0] : memref<2xi32>
  memref.store %c2_i32, %other[%c0] : memref<2xi32>
  %r = memref.load %state[%c0] : memref<2xi32>
  return %r : i32
}

// -----

memref.global @state : memref<2xi32> = dense<0>
memref.global @other : memref<2xi32> = dense<0>
func.func @k() -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %state = memref.get_global @state : memref<2xi32>
  %other = memref.get_global @other : memref<2xi32>
  memref.store %c1_i32, %state[%c0] : memref<2xi32>
  memref.store %c2_i32, %other[%c0] : memref<2xi32>
  %r = arith.constant 1 : i32
  return %r : i32
}
