// `vectorize` with sizes puts the source of a `tensor.pad` at the start, whatever the low padding.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<5x5xi32> {
    %cst = arith.constant dense<0> : tensor<4x4xi32>
    %c1_i32 = arith.constant 1 : i32
    %padded = tensor.pad %cst low[1, 1] high[0, 0] {
    ^bb0(%arg0: index, %arg1: index):
      tensor.yield %c1_i32 : i32
    } {target} : tensor<4x4xi32> to tensor<5x5xi32>
    return %padded : tensor<5x5xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [5, 5] : !transform.any_op
      transform.yield 
    }
  }
}
