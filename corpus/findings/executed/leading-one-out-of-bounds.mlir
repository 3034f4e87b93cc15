// `cast_away_vector_leading_one_dim` drops a dimension of a transfer together with its bounds
// check.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-vectors

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

#map = affine_map<(d0, d1) -> (d1, 0)>
module {
  func.func @kernel(%arg0: memref<1x?xi64>, %arg1: memref<1x1xi64>, %arg2: memref<1xi64>) -> vector<1x1xi64> {
    %c0_i64 = arith.constant 0 : i64
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i64 {permutation_map = #map} : memref<1x?xi64>, vector<1x1xi64>
    return %0 : vector<1x1xi64>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {sym_name = "kernel"} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      } : !transform.any_op
      transform.yield 
    }
  }
}
