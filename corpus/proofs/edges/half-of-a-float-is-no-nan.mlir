// The low half of a finite f32 looks like a computed f16 NaN, and an f16
// argument may overlap it. The interpreter cannot tell, but no proof may pass.

// EXPECT: unknown

func.func @k(%A: memref<1xf32>, %B: memref<1xf16>, %x: f32, %y: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = arith.addf %x, %y : f32
  memref.store %s, %A[%c0] : memref<1xf32>
  return
}

// -----

func.func @k(%A: memref<1xf32>, %B: memref<1xf16>, %x: f32, %y: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = arith.addf %x, %y : f32
  %k = arith.constant 0x3F807F5A : f32
  %w = arith.constant 0x3F80FFFF : f32
  %e = arith.cmpf oeq, %s, %k : f32
  %r = arith.select %e, %w, %s : f32
  memref.store %r, %A[%c0] : memref<1xf32>
  return
}
