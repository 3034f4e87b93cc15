// A `tensor.insert_slice` of lower rank is vectorized along the last dimensions, whichever it
// fills.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<6xi32> {
    %cst = arith.constant dense<1> : tensor<2x3xi32>
    %cst_0 = arith.constant dense<0> : tensor<2xi32>
    %inserted_slice = tensor.insert_slice %cst_0 into %cst[0, 0] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    %collapsed = tensor.collapse_shape %inserted_slice [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
    return %collapsed : tensor<6xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 {vectorize_nd_extract, vectorize_padding} : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
