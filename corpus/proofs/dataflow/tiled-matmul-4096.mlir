// Far too long to run. The tiles do not divide the size.

// OPTIONS: --alias=none
// PIPELINE: convert-linalg-to-affine-loops,affine-loop-tile{tile-size=48},lower-affine
// EXPECT: proved

!m = memref<4096x4096xf32>
func.func @k(%A: !m, %B: !m, %C: !m) {
  linalg.matmul ins(%A, %B : !m, !m) outs(%C : !m)
  return
}
