// `split_transfer_full_partial` copies a partial write back from the offsets that it has in the
// destination, to the start of that.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-vectors

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<1xi16>) {
    %cst = arith.constant dense<0> : vector<1xi16>
    %c2 = arith.constant 2 : index
    vector.transfer_write %cst, %arg0[%c2] : vector<1xi16>, memref<1xi16>
    return
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {sym_name = "kernel"} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.any_op
      transform.yield 
    }
  }
}
