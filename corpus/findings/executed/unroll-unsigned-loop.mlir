// `loop.unroll` reads the bounds of an `scf.for unsigned` as signed.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-loops

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c-2147483646_i32 = arith.constant -2147483646 : i32
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.for unsigned %arg0 = %c2147483647_i32 to %c-2147483646_i32 step %c1_i32 iter_args(%arg1 = %c0_i32) -> (i32)  : i32 {
      %1 = arith.addi %arg1, %c1_i32 : i32
      scf.yield %1 : i32
    } {target}
    return %0 : i32
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 4 : i64} : !transform.any_op
      transform.yield 
    }
  }
}
