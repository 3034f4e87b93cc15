// A slice of a dimension that is not tiled is folded into the `linalg.unpack` before it, and is
// lost.
// Found by: memproof fuzz --alias=none -p canonicalize --profile tensor-chains

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: tensor<3x5x3xi32>) -> tensor<?x13xi32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<0> : tensor<3x13xi32>
    %unpack = linalg.unpack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [3] into %cst : tensor<3x5x3xi32> -> tensor<3x13xi32>
    %extracted_slice = tensor.extract_slice %unpack[0, 0] [%c0, 13] [1, 1] : tensor<3x13xi32> to tensor<?x13xi32>
    return %extracted_slice : tensor<?x13xi32>
  }
}
