// Folded, the constants of both sides give -1e8. At 1e8 the results are 1 and 2.

// EXPECT: unknown with --fp=reassoc

func.func @k(%x0: f32) -> f32 {
  %c0 = arith.constant -1.0e8 : f32
  %x1 = arith.addf %x0, %c0 : f32
  %c1 = arith.constant 1.0 : f32
  %x2 = arith.addf %x1, %c1 : f32
  return %x2 : f32
}
// -----
func.func @k(%x0: f32) -> f32 {
  %c0 = arith.constant -1.0e8 : f32
  %x1 = arith.addf %x0, %c0 : f32
  %c1 = arith.constant 2.0 : f32
  %x2 = arith.addf %x1, %c1 : f32
  return %x2 : f32
}
