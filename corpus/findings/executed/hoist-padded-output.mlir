// `hoist_pad` of an output slices the padded tile at the offset that it has in the whole tensor.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @kernel() -> tensor<2xi32> {
    %cst = arith.constant dense<1> : tensor<2xi32>
    %cst_0 = arith.constant dense<0> : tensor<2xi8>
    %cst_1 = arith.constant dense<0> : tensor<2x2xi8>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%cst_1, %cst_0 : tensor<2x2xi8>, tensor<2xi8>) outs(%cst : tensor<2xi32>) attrs =  {target} {
    ^bb0(%in: i8, %in_2: i8, %out: i32):
      linalg.yield %out : i32
    } -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %0 tile_sizes [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      %padded, %pad, %copy = transform.structured.pad %tiled_linalg_op pad_to_multiple_of [2] {copy_back_op = "none", padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      %1 = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
