// The sum of two undefs may be odd.
// EXPECT: unknown
func.func @f() -> i32 {
  %u = llvm.mlir.undef : i32
  %two = arith.constant 2 : i32
  %even = arith.muli %u, %two : i32
  return %even : i32
}
// -----
func.func @f() -> i32 {
  %u = llvm.mlir.undef : i32
  %two = arith.constant 2 : i32
  %even = arith.addi %u, %u : i32
  return %even : i32
}
