// `pack` splits a loop in two, and `linalg.index` then gives only the outer counter.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @kernel() -> tensor<1x2xi64> {
    %cst = arith.constant dense<0> : tensor<1x2xi64>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%cst : tensor<1x2xi64>) outs(%cst : tensor<1x2xi64>) attrs =  {target} {
    ^bb0(%in: i64, %out: i64):
      %1 = linalg.index 1 : index
      %2 = arith.index_cast %1 : index to i64
      linalg.yield %2 : i64
    } -> tensor<1x2xi64>
    return %0 : tensor<1x2xi64>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.pack %0 packed_sizes = [0, 2] : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
