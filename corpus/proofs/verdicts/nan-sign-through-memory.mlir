// The test takes every NaN for positive, but 0/0 is negative on x86.

// EXPECT: refuted (undefined) with --alias=none

func.func @isnan(%x: f32, %y: f32) -> i1 {
  %q = arith.divf %x, %y : f32
  %r = arith.cmpf uno, %q, %q : f32
  return %r : i1
}

// -----

func.func @isnan(%x: f32, %y: f32) -> i1 {
  %c0 = arith.constant 0 : index
  %inf = arith.constant 0x7f800000 : i32
  %q = arith.divf %x, %y : f32
  %bytes = memref.alloca() : memref<4xi8>
  %f = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xf32>
  %i = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xi32>
  memref.store %q, %f[%c0] : memref<1xf32>
  %bits = memref.load %i[%c0] : memref<1xi32>
  %r = arith.cmpi sgt, %bits, %inf : i32
  return %r : i1
}
