// Affine ops agree with their lowering.

// PIPELINE: lower-affine
// EXPECT: proved

func.func @maximum(%n: i8) -> index {
  %i = arith.index_cast %n : i8 to index
  %r = affine.max affine_map<(d) -> (d floordiv 3, d mod 5, -d ceildiv 4)>(%i)
  return %r : index
}

func.func @prefetch(%A: memref<4xi32>) {
  affine.prefetch %A[1], read, locality<3>, data : memref<4xi32>
  return
}
