// EXPECT: proved
func.func @f() -> i8 {
  %x = arith.constant -0.0 : f32
  %y = arith.truncf %x : f32 to f8E4M3FNUZ
  %b = arith.bitcast %y : f8E4M3FNUZ to i8
  return %b : i8
}
// -----
func.func @f() -> i8 {
  %b = arith.constant 0 : i8
  return %b : i8
}
