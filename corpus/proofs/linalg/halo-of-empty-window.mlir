// As in upstream's tiling, the slice has a halo even if the output is empty.

// EXPECT: unknown

func.func @k(%in: tensor<?xi32>, %filter: tensor<2xi32>, %out: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.conv_1d ins(%in, %filter : tensor<?xi32>, tensor<2xi32>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// -----
func.func @k(%in: tensor<?xi32>, %filter: tensor<2xi32>, %out: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %out, %c0 : tensor<?xi32>
  %halo = affine.apply affine_map<(n) -> (n + 1)>(%n)
  %part = tensor.extract_slice %in[0] [%halo] [1] : tensor<?xi32> to tensor<?xi32>
  %r = linalg.conv_1d ins(%part, %filter : tensor<?xi32>, tensor<2xi32>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
