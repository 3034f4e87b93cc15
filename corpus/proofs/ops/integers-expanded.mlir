// Rounding divisions, minima and maxima agree with their expansions on all narrow operands.

// PIPELINE: arith-expand
// EXPECT: proved

func.func @ceildivsi(%a: i4, %b: i4) -> i4 {
  %r = arith.ceildivsi %a, %b : i4
  return %r : i4
}

func.func @ceildivui(%a: i4, %b: i4) -> i4 {
  %r = arith.ceildivui %a, %b : i4
  return %r : i4
}

func.func @floordivsi(%a: i4, %b: i4) -> i4 {
  %r = arith.floordivsi %a, %b : i4
  return %r : i4
}

func.func @maxsi(%a: i4, %b: i4) -> i4 {
  %r = arith.maxsi %a, %b : i4
  return %r : i4
}

func.func @maxui(%a: i4, %b: i4) -> i4 {
  %r = arith.maxui %a, %b : i4
  return %r : i4
}

func.func @minsi(%a: i4, %b: i4) -> i4 {
  %r = arith.minsi %a, %b : i4
  return %r : i4
}

func.func @minui(%a: i4, %b: i4) -> i4 {
  %r = arith.minui %a, %b : i4
  return %r : i4
}
