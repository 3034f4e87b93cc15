// convert-math-to-libm turns math.sin into the call that computes it.

// EXPECT: proved with --alias=none

func.func @wave(%x: f32) -> f32 {
  %r = math.sin %x : f32
  return %r : f32
}

// -----

module {
  func.func private @sinf(f32) -> f32 attributes {llvm.readnone}
  func.func @wave(%arg0: f32) -> f32 {
    %0 = call @sinf(%arg0) : (f32) -> f32
    return %0 : f32
  }
}
