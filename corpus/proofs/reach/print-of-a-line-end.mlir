// MLIR cannot parse its own short form of this print.
// PIPELINE: cse
// EXPECT: proved
func.func @f(%a: i32) -> i32 {
  "vector.print"() : () -> ()
  %b = arith.addi %a, %a : i32
  %c = arith.addi %a, %a : i32
  return %c : i32
}
