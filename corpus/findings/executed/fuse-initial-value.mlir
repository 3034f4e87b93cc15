// `fuse` moves the producer of the initial value into the loop of a reduction, where each trip
// starts anew.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<1xi32> {
    %cst = arith.constant dense<0> : tensor<1x2xi32>
    %c1_i32 = arith.constant 1 : i32
    %cst_0 = arith.constant dense<0> : tensor<1xi32>
    %0 = linalg.add ins(%cst_0, %cst_0 : tensor<1xi32>, tensor<1xi32>) outs(%cst_0 : tensor<1xi32>) -> tensor<1xi32>
    %reduced = linalg.reduce ins(%cst : tensor<1x2xi32>) outs(%0 : tensor<1xi32>) dimensions = [1]  {target}
      (%in: i32, %init: i32) {
        %1 = arith.addi %c1_i32, %init : i32
        linalg.yield %1 : i32
      }
    return %reduced : tensor<1xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops:2 = transform.structured.fuse %0 tile_sizes [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
