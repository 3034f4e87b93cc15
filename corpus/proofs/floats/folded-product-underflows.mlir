// The source multiplies by 2^50 and three times by 2^-50, and those three fold to 0.0.

// EXPECT: unknown with --fp=reassoc

func.func @k(%x0: f32) -> f32 {
  %c0 = arith.constant 0x58800000 : f32
  %x1 = arith.mulf %x0, %c0 : f32
  %c1 = arith.constant 0x26800000 : f32
  %x2 = arith.mulf %x1, %c1 : f32
  %c2 = arith.constant 0x26800000 : f32
  %x3 = arith.mulf %x2, %c2 : f32
  %c3 = arith.constant 0x26800000 : f32
  %x4 = arith.mulf %x3, %c3 : f32
  return %x4 : f32
}
// -----
func.func @k(%x0: f32) -> f32 {
  %c0 = arith.constant 0x58800000 : f32
  %x1 = arith.mulf %x0, %c0 : f32
  %c1 = arith.constant 0.0 : f32
  %x2 = arith.mulf %x1, %c1 : f32
  return %x2 : f32
}
