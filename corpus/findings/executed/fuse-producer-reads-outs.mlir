// A producer that reads its `outs` is fused into a consumer with more iterations, and updates
// them in each.
// Reduced from: memproof gen --alias=none --profile tensors --seed 944
// Then edited, so that execution shows the difference.

// PIPELINE: linalg-fuse-elementwise-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1x2xi32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
    %c1_i32 = arith.constant 1 : i32
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : tensor<1xi32>) {
    ^bb0(%out: i32):
      %2 = arith.addi %c1_i32, %out : i32
      linalg.yield %2 : i32
    } -> tensor<1xi32>
    %1 = linalg.generic {indexing_maps = [#map1, #map2, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg1, %0 : tensor<1x2xi32>, tensor<1xi32>) outs(%arg2 : tensor<1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %2 = arith.muli %in, %in_0 : i32
      %3 = arith.addi %out, %2 : i32
      linalg.yield %3 : i32
    } -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
