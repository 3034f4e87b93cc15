// EXPECT: proved or bounded
func.func @f(%A: memref<?xi32>) -> memref<?xi32> {
  return %A : memref<?xi32>
}
// -----
!d = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
llvm.func @f(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> !d {
  %0 = llvm.mlir.poison : !d
  %1 = llvm.insertvalue %allocated, %0[0] : !d
  %2 = llvm.insertvalue %aligned, %1[1] : !d
  %3 = llvm.insertvalue %offset, %2[2] : !d
  %4 = llvm.insertvalue %size, %3[3, 0] : !d
  %5 = llvm.insertvalue %stride, %4[4, 0] : !d
  llvm.return %5 : !d
}
