// PIPELINE: arith-emulate-wide-int{widest-int-supported=32}
// EXPECT: proved
func.func @f(%a: i64, %b: i64) -> i64 {
  %s = arith.addi %a, %b : i64
  return %s : i64
}
