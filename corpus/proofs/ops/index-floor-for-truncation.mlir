// Signed division rounds toward zero, not down.

// EXPECT: refuted (value)

func.func @k(%a: index) -> index {
  %c = index.constant 4
  %r = index.divs %a, %c
  return %r : index
}

// -----

func.func @k(%a: index) -> index {
  %c = index.constant 4
  %r = index.floordivs %a, %c
  return %r : index
}
