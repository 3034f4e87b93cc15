// EXPECT: refuted (value)
func.func @f(%a: i32, %b: i32) -> i32 attributes {llvm.emit_c_interface} {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
// -----
llvm.func @f(%a: i32, %b: i32) -> i32 attributes {llvm.emit_c_interface} {
  %r = llvm.sub %a, %b : i32
  llvm.return %r : i32
}
llvm.func @_mlir_ciface_f(%a: i32, %b: i32) -> i32 attributes {llvm.emit_c_interface} {
  %r = llvm.call @f(%b, %a) : (i32, i32) -> i32
  llvm.return %r : i32
}
