// A product with a transposed operand becomes a plain one.
// Reduced from: memproof gen --alias=none --profile lookalikes --seed 559

// PIPELINE: linalg-specialize-generic-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @kernel(%arg0: memref<2x2x2xf32> {llvm.noalias}, %arg1: memref<2x2x2xf32> {llvm.noalias}) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%arg1 : memref<2x2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %0 = arith.mulf %in, %in_0 : f32
      %1 = arith.addf %out, %0 : f32
      linalg.yield %1 : f32
    }
    return
  }
}
