// Truncation to bf16 agrees with its expansion into integer ops.

// PIPELINE: arith-expand{include-bf16}
// EXPECT: proved

func.func @k(%a: f32) -> bf16 {
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}
