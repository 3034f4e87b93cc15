// `reduction_to_contract` folds a transpose into a `vector.contract`, and makes that a sum.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-vectors
// Then edited, so that execution shows the difference.

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @kernel(%arg0: vector<2x2xi32>) -> vector<2x2xi32> {
    %cst = arith.constant dense<-1> : vector<2x2xi32>
    %cst_1 = arith.constant dense<0> : vector<2x2xi32>
    %0 = vector.transpose %arg0, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %0, %cst_1, %cst : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
    return %1 : vector<2x2xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {sym_name = "kernel"} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.reduction_to_contract
      } : !transform.any_op
      transform.yield 
    }
  }
}
