// EXPECT: proved
func.func @f(%a: f8E4M3FN, %b: f8E4M3FN) -> f8E4M3FN {
  %s = arith.addf %a, %b : f8E4M3FN
  return %s : f8E4M3FN
}
// -----
func.func @f(%a: f8E4M3FN, %b: f8E4M3FN) -> f8E4M3FN {
  %x = arith.extf %a : f8E4M3FN to f32
  %y = arith.extf %b : f8E4M3FN to f32
  %z = arith.addf %x, %y : f32
  %s = arith.truncf %z : f32 to f8E4M3FN
  return %s : f8E4M3FN
}
