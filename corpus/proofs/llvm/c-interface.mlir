// PIPELINE: convert-scf-to-cf,expand-strided-metadata,lower-affine,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts,canonicalize
// EXPECT: proved or bounded
func.func private @g(memref<4xf32>, i32) -> i32 attributes {llvm.emit_c_interface}
func.func @f(%A: memref<4xf32>, %v: i32) -> i32 attributes {llvm.emit_c_interface} {
  %r = func.call @g(%A, %v) : (memref<4xf32>, i32) -> i32
  return %r : i32
}
