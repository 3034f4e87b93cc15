// A stride may be negative, and `nuw` then gives poison.
// EXPECT: refuted (undefined)
func.func @f(%A: memref<4xi32, strided<[-2], offset: ?>>, %i: index) -> i32 {
  %x = memref.load %A[%i] : memref<4xi32, strided<[-2], offset: ?>>
  return %x : i32
}
// -----
llvm.func @f(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64, %i: i64) -> i32 {
  %first = llvm.getelementptr %aligned[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %step = llvm.mul %i, %stride : i64
  %at = llvm.getelementptr inbounds|nuw %first[%step] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %x = llvm.load %at : !llvm.ptr -> i32
  llvm.return %x : i32
}
