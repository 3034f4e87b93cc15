// EXPECT: refuted
func.func @f(%A: memref<10xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 10 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %A[%i] : memref<10xi32>
  }
  return
}
// -----
llvm.func @f(%A: !llvm.ptr, %v: i32) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %n = llvm.mlir.constant(10 : i64) : i64
  llvm.br ^head(%c0 : i64)
^head(%i: i64):
  %go = llvm.icmp "sle" %i, %n : i64
  llvm.cond_br %go, ^body, ^done
^body:
  %at = llvm.getelementptr inbounds %A[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %v, %at : i32, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^done:
  llvm.return
}
