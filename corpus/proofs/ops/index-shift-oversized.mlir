// A shift by 64 or more is poison, not a shift by the low bits.

// EXPECT: refuted (value)

func.func @k(%a: index, %b: index) -> index {
  %c = index.constant 63
  %s = index.and %b, %c
  %r = index.shl %a, %s
  return %r : index
}

// -----

func.func @k(%a: index, %b: index) -> index {
  %r = index.shl %a, %b
  return %r : index
}
