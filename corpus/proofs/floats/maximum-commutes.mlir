// Swapping the operands of an extremum changes nothing.

// EXPECT: proved

func.func @k(%x: f32, %y: f32, %z: f32) -> f32 {
  %p = arith.maximumf %x, %y : f32
  %r = arith.maximumf %p, %z : f32
  return %r : f32
}
// -----
func.func @k(%x: f32, %y: f32, %z: f32) -> f32 {
  %p = arith.maximumf %y, %x : f32
  %r = arith.maximumf %z, %p : f32
  return %r : f32
}
