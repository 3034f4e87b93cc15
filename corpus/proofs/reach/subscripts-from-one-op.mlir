// MLIR cannot parse its own short form of the new load.
// PIPELINE: affine-fold-memref-alias-ops
// EXPECT: proved
func.func @f(%a: memref<2x6x32xf32>, %i: index, %j: index) -> f32 {
  %c = memref.collapse_shape %a [[0, 1], [2]] : memref<2x6x32xf32> into memref<12x32xf32>
  %v = affine.load %c[%i, %j] : memref<12x32xf32>
  return %v : f32
}
