// Two calls of a readnone function on one value are one call.

// EXPECT: proved with --alias=none

func.func private @expf(f32) -> f32 attributes {llvm.readnone}
func.func @f(%x: f32) -> f32 {
  %a = func.call @expf(%x) : (f32) -> f32
  %b = func.call @expf(%x) : (f32) -> f32
  %r = arith.addf %a, %b : f32
  return %r : f32
}

// -----

func.func private @expf(f32) -> f32 attributes {llvm.readnone}
func.func @f(%x: f32) -> f32 {
  %a = func.call @expf(%x) : (f32) -> f32
  %r = arith.addf %a, %a : f32
  return %r : f32
}
