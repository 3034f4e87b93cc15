// A convolution becomes `conv_1d` or `conv_2d`, which have neither strides nor dilations.
// Reduced from: memproof gen --alias=none --profile lookalikes --seed 276620173782932

// PIPELINE: linalg-specialize-generic-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0 + d1 * 2)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @kernel(%arg0: tensor<4xi32>) -> tensor<2xi32> {
    %cst = arith.constant dense<0> : tensor<2xi32>
    %cst_0 = arith.constant dense<1> : tensor<2xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %cst_0 : tensor<4xi32>, tensor<2xi32>) outs(%cst : tensor<2xi32>) {
    ^bb0(%in: i32, %in_1: i32, %out: i32):
      %1 = arith.muli %in, %in_1 : i32
      %2 = arith.addi %out, %1 : i32
      linalg.yield %2 : i32
    } -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
