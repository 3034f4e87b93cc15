// EXPECT: unsupported
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
// -----
llvm.func @f(%a: i32, %b: i32) -> i32 {
  %r = llvm.sub %a, %b : i32
  llvm.return %r : i32
}
llvm.func internal @early() attributes {sym_visibility = "private"} {
  llvm.unreachable
}
llvm.mlir.global_ctors ctors = [@early], priorities = [0 : i32], data = [#llvm.zero]
