// `tile_reduction_using_for` does not add the offset of the tile to `linalg.index`.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @kernel() -> tensor<i32> {
    %cst = arith.constant dense<0> : tensor<i32>
    %cst_0 = arith.constant dense<0> : tensor<2xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%cst_0 : tensor<2xi32>) outs(%cst : tensor<i32>) attrs =  {target} {
    ^bb0(%in: i32, %out: i32):
      %1 = linalg.index 0 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = arith.addi %out, %2 : i32
      linalg.yield %3 : i32
    } -> tensor<i32>
    return %0 : tensor<i32>
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
