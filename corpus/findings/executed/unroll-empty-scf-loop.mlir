// If the trip count is negative, the cleanup loop starts below the lower bound, and runs.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-loops

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg1 = %c0_i32 to %arg0 step %c2_i32 iter_args(%arg2 = %c0_i32) -> (i32)  : i32 {
      %1 = arith.addi %c0_i32, %c1_i32 : i32
      scf.yield %1 : i32
    } {target}
    return %0 : i32
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield 
    }
  }
}
