// Nor where it skips NaNs.

// EXPECT: proved

func.func @k(%x: f32, %y: f32, %z: f32) -> f32 {
  %p = arith.minnumf %x, %y : f32
  %r = arith.minnumf %p, %z : f32
  return %r : f32
}
// -----
func.func @k(%x: f32, %y: f32, %z: f32) -> f32 {
  %p = arith.minnumf %y, %x : f32
  %r = arith.minnumf %z, %p : f32
  return %r : f32
}
