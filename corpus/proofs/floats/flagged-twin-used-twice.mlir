// The target uses the sum with a flag where the source has the one without.

// EXPECT: unknown

func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32) {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.addf %arg0, %arg1 : f32
  return %0, %1 : f32, f32
}

// -----

func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32) {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.addf %arg0, %arg1 : f32
  return %0, %0 : f32, f32
}
