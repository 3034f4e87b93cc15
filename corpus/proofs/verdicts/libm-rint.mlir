// In the default rounding mode rint is math.roundeven.

// OPTIONS: --alias=none
// EXPECT: proved

func.func private @rintf(f32) -> f32
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %r = math.roundeven %x : f32
  return %r : f32
}

// -----

func.func private @rintf(f32) -> f32
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %r = call @rintf(%x) : (f32) -> f32
  return %r : f32
}
