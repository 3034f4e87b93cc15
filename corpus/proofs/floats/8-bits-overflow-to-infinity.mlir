// EXPECT: proved
func.func @f() -> i8 {
  %x = arith.constant 1.0e6 : f32
  %y = arith.truncf %x : f32 to f8E5M2
  %b = arith.bitcast %y : f8E5M2 to i8
  return %b : i8
}
// -----
func.func @f() -> i8 {
  %b = arith.constant 124 : i8
  return %b : i8
}
