// A negative index is large as an unsigned one.

// EXPECT: refuted (value)

func.func @k(%a: index, %b: index) -> i1 {
  %r = index.cmp slt(%a, %b)
  return %r : i1
}

// -----

func.func @k(%a: index, %b: index) -> i1 {
  %r = index.cmp ult(%a, %b)
  return %r : i1
}
