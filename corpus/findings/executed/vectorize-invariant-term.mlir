// `vectorize` applies a term that is the same in every trip of a reduction only once.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @kernel(%arg0: memref<2x2xf32>, %arg1: memref<2xf32>) {
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : memref<2x2xf32>) outs(%arg1 : memref<2xf32>) attrs =  {target} {
    ^bb0(%in: f32, %out: f32):
      %cst = arith.constant 3.000000e+00 : f32
      %0 = arith.mulf %cst, %out : f32
      linalg.yield %0 : f32
    }
    return
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
      transform.yield 
    }
  }
}
