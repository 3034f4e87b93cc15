// An integer made from a finite float looks like a computed f16 NaN, and an f16
// argument may overlap it. The interpreter cannot tell, but no proof may pass.

// EXPECT: unknown

func.func @k(%A: memref<1xi16>, %B: memref<1xf16>, %x: f16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = arith.addf %x, %x : f16
  %b = arith.bitcast %s : f16 to i16
  %m = arith.constant 17185 : i16
  %o = arith.xori %b, %m : i16
  %k = arith.constant 32602 : i16
  memref.store %o, %A[%c0] : memref<1xi16>
  return
}

// -----

func.func @k(%A: memref<1xi16>, %B: memref<1xf16>, %x: f16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = arith.addf %x, %x : f16
  %b = arith.bitcast %s : f16 to i16
  %m = arith.constant 17185 : i16
  %o = arith.xori %b, %m : i16
  %k = arith.constant 32602 : i16
  %w = arith.constant 32767 : i16
  %e = arith.cmpi eq, %o, %k : i16
  %r = arith.select %e, %w, %o : i16
  memref.store %r, %A[%c0] : memref<1xi16>
  return
}
