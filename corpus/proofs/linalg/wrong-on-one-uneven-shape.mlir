// The branch for a full tile is beyond the proved sizes, and has no loop.

// EXPECT: refuted (value)

func.func @k(%a: memref<?x?xi32>, %v: i32) {
  linalg.fill ins(%v : i32) outs(%a : memref<?x?xi32>)
  return
}
// -----
func.func @k(%a: memref<?x?xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %c23 = arith.constant 23 : index
  %n = memref.dim %a, %c1 : memref<?x?xi32>
  %partial = arith.cmpi ne, %n, %c23 : index
  scf.if %partial {
    linalg.fill ins(%v : i32) outs(%a : memref<?x?xi32>)
  }
  return
}
