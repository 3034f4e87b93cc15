// An unpack undoes it.

// EXPECT: proved

func.func @k(%t: tensor<5x2xi32>, %v: i32) -> tensor<5x2xi32> {
  return %t : tensor<5x2xi32>
}
// -----
func.func @k(%t: tensor<5x2xi32>, %v: i32) -> tensor<5x2xi32> {
  %o = tensor.empty() : tensor<1x3x2x2xi32>
  %p = linalg.pack %t padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %o : tensor<5x2xi32> -> tensor<1x3x2x2xi32>
  %e = tensor.empty() : tensor<5x2xi32>
  %r = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %e : tensor<1x3x2x2xi32> -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}
