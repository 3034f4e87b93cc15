// 5 lies between 4 and 6.
// EXPECT: proved
func.func @f() -> i4 {
  %x = arith.constant 5.0 : f32
  %y = arith.truncf %x : f32 to f4E2M1FN
  %b = arith.bitcast %y : f4E2M1FN to i4
  return %b : i4
}
// -----
func.func @f() -> i4 {
  %b = arith.constant 6 : i4
  return %b : i4
}
