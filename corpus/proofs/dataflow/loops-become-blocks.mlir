// PIPELINE: convert-linalg-to-loops,convert-scf-to-cf
// EXPECT: proved
func.func @f(%A: memref<?x?xi32>, %v: i32) {
  linalg.fill ins(%v : i32) outs(%A : memref<?x?xi32>)
  return
}
