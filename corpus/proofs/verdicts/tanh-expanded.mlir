// MLIR fixes no precision for math.tanh, so a difference in the last place is
// no refutation.

// PIPELINE: math-expand-ops
// EXPECT: unknown with --alias=none

func.func @act(%x: f32) -> f32 {
  %r = math.tanh %x : f32
  return %r : f32
}
