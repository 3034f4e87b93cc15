// hypotf has no math op, and is as pure as the functions that do.

// OPTIONS: --alias=none
// EXPECT: proved

func.func private @hypotf(f32, f32) -> f32
func.func @f(%x: f32) -> f32 {
  %p = call @hypotf(%x, %x) : (f32, f32) -> f32
  %q = call @hypotf(%x, %x) : (f32, f32) -> f32
  %r = arith.addf %p, %q : f32
  return %r : f32
}

// -----

func.func private @hypotf(f32, f32) -> f32
func.func @f(%x: f32) -> f32 {
  %p = call @hypotf(%x, %x) : (f32, f32) -> f32
  %r = arith.addf %p, %p : f32
  return %r : f32
}
