// The flag of the second truncation does not hold of both together.
// PIPELINE: fold-constants
// EXPECT: proved

func.func @k(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %b = arith.trunci %a overflow<nuw> : i16 to i8
  return %b : i8
}
