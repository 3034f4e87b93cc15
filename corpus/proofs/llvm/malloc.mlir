// EXPECT: proved
func.func @f(%v: i32) -> i32 {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4xi32>
  memref.store %v, %m[%c3] : memref<4xi32>
  %x = memref.load %m[%c3] : memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %x : i32
}
// -----
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @f(%v: i32) -> i32 {
  %bytes = llvm.mlir.constant(16 : i64) : i64
  %m = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  %at = llvm.getelementptr %m[3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %v, %at : i32, !llvm.ptr
  %x = llvm.load %at : !llvm.ptr -> i32
  llvm.call @free(%m) : (!llvm.ptr) -> ()
  llvm.return %x : i32
}
