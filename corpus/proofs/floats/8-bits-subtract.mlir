// EXPECT: refuted (value)
func.func @f(%a: f8E4M3FN, %b: f8E4M3FN) -> f8E4M3FN {
  %s = arith.addf %a, %b : f8E4M3FN
  return %s : f8E4M3FN
}
// -----
func.func @f(%a: f8E4M3FN, %b: f8E4M3FN) -> f8E4M3FN {
  %s = arith.subf %a, %b : f8E4M3FN
  return %s : f8E4M3FN
}
