// A pack is a pad, a reshape and a transpose.

// EXPECT: proved

func.func @k(%t: tensor<5x2xi32>, %o: tensor<1x3x2x2xi32>, %v: i32) -> tensor<1x3x2x2xi32> {
  %r = linalg.pack %t padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %o : tensor<5x2xi32> -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}
// -----
func.func @k(%t: tensor<5x2xi32>, %o: tensor<1x3x2x2xi32>, %v: i32) -> tensor<1x3x2x2xi32> {
  %p = tensor.pad %t low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<5x2xi32> to tensor<6x2xi32>
  %e = tensor.expand_shape %p [[0, 1], [2, 3]] output_shape [3, 2, 1, 2] : tensor<6x2xi32> into tensor<3x2x1x2xi32>
  %r = linalg.transpose ins(%e : tensor<3x2x1x2xi32>) outs(%o : tensor<1x3x2x2xi32>) permutation = [2, 0, 3, 1]
  return %r : tensor<1x3x2x2xi32>
}
