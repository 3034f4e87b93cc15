// PIPELINE: convert-scf-to-cf,expand-strided-metadata,lower-affine,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts,canonicalize
// EXPECT: proved or bounded
func.func @f(%A: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : memref<?xf32>
  %m = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  memref.copy %A, %m : memref<?xf32> to memref<?xf32>
  return %m : memref<?xf32>
}
