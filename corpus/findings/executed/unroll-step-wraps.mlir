// `loop.unroll` multiplies the step, which overflows though no value of the counter does.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-loops

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c-1_i8 = arith.constant -1 : i8
    %c64_i8 = arith.constant 64 : i8
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg0 = %c-1_i8 to %c64_i8 step %c64_i8 iter_args(%arg1 = %c0_i32) -> (i32)  : i8 {
      %1 = arith.addi %c0_i32, %c0_i32 : i32
      scf.yield %c1_i32 : i32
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
