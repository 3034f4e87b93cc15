// The subscripts are those of another tiling.

// EXPECT: refuted (value)

func.func @k(%A: memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>, %v: i32) {
  affine.for %i = 0 to 6 {
    affine.store %v, %A[%i] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  }
  return
}
// -----
func.func @k(%A: memref<2x4xi32>, %v: i32) {
  affine.for %i = 0 to 6 {
    affine.store %v, %A[%i floordiv 3, %i mod 3] : memref<2x4xi32>
  }
  return
}
