// Each use may see another value.
// EXPECT: unknown
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %u = llvm.mlir.undef : i32
  %a = arith.xori %x, %u : i32
  %b = arith.xori %a, %u : i32
  return %b : i32
}
