// EXPECT: unsupported
func.func @f(%A: memref<?xi32, strided<[?], offset: ?>>, %i: index) -> i32 {
  %x = memref.load %A[%i] : memref<?xi32, strided<[?], offset: ?>>
  return %x : i32
}
// -----
llvm.func @f(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64, %i: i64) -> i32 {
  %first = llvm.getelementptr %allocated[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %step = llvm.mul %i, %stride : i64
  %at = llvm.getelementptr %first[%step] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %x = llvm.load %at : !llvm.ptr -> i32
  llvm.return %x : i32
}
