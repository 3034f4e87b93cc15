// `flatten_elementwise` collapses each operand, whatever its indexing map.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg
// Then edited, so that execution shows the difference.

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
module {
  func.func @kernel() -> tensor<1x2x2xi32> {
    %cst = arith.constant dense<0> : tensor<1x2x2xi32>
    %cst_0 = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%cst_0 : tensor<1x2x2xi32>) outs(%cst : tensor<1x2x2xi32>) attrs =  {target} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1x2x2xi32>
    return %0 : tensor<1x2x2xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.flatten_elementwise %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
