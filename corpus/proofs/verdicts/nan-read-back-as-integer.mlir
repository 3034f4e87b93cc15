// The target tests for a NaN by its bits, and knows only one of them.

// EXPECT: refuted (value)

func.func @k(%x: f32) -> i1 {
  %y = arith.subf %x, %x : f32
  %isNaN = arith.cmpf uno, %y, %y : f32
  return %isNaN : i1
}

// -----

func.func @k(%x: f32) -> i1 {
  %c0 = arith.constant 0 : index
  %infinity = arith.constant 0x7f800000 : i32
  %bytes = memref.alloca() {alignment = 4} : memref<4xi8>
  %float = memref.view %bytes[%c0][] : memref<4xi8> to memref<f32>
  %int = memref.view %bytes[%c0][] : memref<4xi8> to memref<i32>
  %y = arith.subf %x, %x : f32
  memref.store %y, %float[] : memref<f32>
  %bits = memref.load %int[] : memref<i32>
  %isNaN = arith.cmpi sgt, %bits, %infinity : i32
  return %isNaN : i1
}
