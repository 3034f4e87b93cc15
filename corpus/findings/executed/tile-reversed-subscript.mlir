// Tiling takes each subscript to grow with its loop, so the slice of a reversed one lies outside
// the operand.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-linalg

// PIPELINE: transform-interpreter
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

#map = affine_map<(d0) -> (-d0 + 3)>
#map1 = affine_map<(d0) -> (d0)>
module {
  func.func @kernel() {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<0> : tensor<4xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%cst : tensor<4xi32>) outs(%cst : tensor<4xi32>) attrs =  {target} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %c0_i32 : i32
    } -> tensor<4xi32>
    return
  }
  module @script attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops = transform.structured.fuse %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
