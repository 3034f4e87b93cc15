// With more threads than tiles, a spare thread takes a slice beyond the end of the input of a pack
// or a convolution.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %cst_0 = arith.constant dense<0> : tensor<1x2xi32>
    %c0_i32 = arith.constant 0 : i32
    %pack = linalg.pack %cst padding_value(%c0_i32 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %cst_0 {target} : tensor<1xi32> -> tensor<1x2xi32>
    return
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
