// So is a strided one, gaps included.

// PIPELINE: normalize-memrefs
// EXPECT: proved

func.func @k(%A: memref<2x2xi32, affine_map<(i, j) -> (i * 4 + j + 1)>>, %v: i32) -> memref<2x2xi32, affine_map<(i, j) -> (i * 4 + j + 1)>> {
  affine.for %i = 0 to 2 {
    affine.store %v, %A[%i, 1] : memref<2x2xi32, affine_map<(i, j) -> (i * 4 + j + 1)>>
  }
  return %A : memref<2x2xi32, affine_map<(i, j) -> (i * 4 + j + 1)>>
}
