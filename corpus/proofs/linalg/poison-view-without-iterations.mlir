// One cell gives no row, but a poison view, which the loops measure.

// PIPELINE: convert-linalg-to-loops
// EXPECT: proved
// EXPECT: bounded with --bounded

func.func @k(%a: memref<?xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %m = arith.divui %n, %c16 : index
  %rows = memref.expand_shape %a [[0, 1]] output_shape [%m, 16] : memref<?xf32> into memref<?x16xf32>
  linalg.fill ins(%v : f32) outs(%rows : memref<?x16xf32>)
  return
}
