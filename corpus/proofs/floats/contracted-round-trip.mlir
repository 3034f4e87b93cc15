// With `contract`, a conversion to a narrower type and back may be left out. That is no regrouping.

// EXPECT: unknown
// EXPECT: unknown with --fp=reassoc

func.func @kernel(%x: f32) -> f32 {
  %narrow = arith.truncf %x fastmath<contract> : f32 to f16
  %wide = arith.extf %narrow fastmath<contract> : f16 to f32
  return %wide : f32
}
// -----
func.func @kernel(%x: f32) -> f32 {
  return %x : f32
}
