// `pad` lengthens the output of a convolution, but not the input that it reads for those cells.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %cst = arith.constant dense<0> : tensor<3xi64>
    %cst_0 = arith.constant dense<0> : tensor<2xi64>
    %0 = linalg.conv_1d {target} ins(%cst, %cst_0 : tensor<3xi64>, tensor<2xi64>) outs(%cst_0 : tensor<2xi64>) -> tensor<2xi64>
    return
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %0 tile_sizes [1, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      %padded, %pad, %copy = transform.structured.pad %tiled_linalg_op pad_to_multiple_of [3] {copy_back_op = "linalg.copy", padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
