// `split_transfer_full_partial` stores a vector of two dimensions through `vector.type_cast`, which
// pads its rows, and reads them as if it did not.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-vectors

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<1x3xi32>) -> vector<2x3xi32> {
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i32 {in_bounds = [false, true]} : memref<1x3xi32>, vector<2x3xi32>
    return %0 : vector<2x3xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {sym_name = "kernel"} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
      } : !transform.any_op
      transform.yield 
    }
  }
}
