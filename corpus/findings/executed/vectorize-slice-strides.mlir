// The strides of a `tensor.insert_slice` are dropped when it is vectorized.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<3xi32> {
    %cst = arith.constant dense<1> : tensor<2xi32>
    %cst_0 = arith.constant dense<0> : tensor<3xi32>
    %inserted_slice = tensor.insert_slice %cst into %cst_0[0] [2] [2] : tensor<2xi32> into tensor<3xi32>
    return %inserted_slice : tensor<3xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
