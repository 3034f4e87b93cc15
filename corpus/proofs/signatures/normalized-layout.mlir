// A tiled layout is the same memory as its box.

// PIPELINE: normalize-memrefs
// EXPECT: proved

func.func @k(%A: memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>, %v: i32) {
  affine.for %i = 0 to 6 {
    affine.store %v, %A[%i] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  }
  return
}
