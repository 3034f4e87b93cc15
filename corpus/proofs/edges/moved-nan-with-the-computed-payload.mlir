// The target changes one moved NaN: the very one that the interpreter's
// arithmetic gives. The interpreter cannot tell, but no proof may pass.

// EXPECT: unknown

func.func @k(%x: f16) -> (f16, f16) {
  %sum = arith.addf %x, %x : f16
  return %x, %sum : f16, f16
}

// -----

func.func @k(%x: f16) -> (f16, f16) {
  %sum = arith.addf %x, %x : f16
  %bits = arith.bitcast %x : f16 to i16
  %payload = arith.constant 0x7F5A : i16
  %other = arith.constant 0x7E00 : f16
  %hits = arith.cmpi eq, %bits, %payload : i16
  %y = arith.select %hits, %other, %x : f16
  return %y, %sum : f16, f16
}
