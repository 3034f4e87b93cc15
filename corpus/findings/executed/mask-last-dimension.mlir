// `materialize_masks` masks a transfer by the last dimension, whichever it runs along.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-vectors
// Then edited, so that execution shows the difference.

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0)>
module {
  func.func @kernel(%arg0: memref<2x1xf32>) -> vector<3xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0], %cst {permutation_map = #map} : memref<2x1xf32>, vector<3xf32>
    return %0 : vector<3xf32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {sym_name = "kernel"} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.materialize_masks
      } : !transform.any_op
      transform.yield 
    }
  }
}
