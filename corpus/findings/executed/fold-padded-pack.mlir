// A `linalg.pack` of a splat folds to a splat if its padding is no constant. Every pass that folds
// does it.
// Found by: memproof fuzz --alias=none -p canonicalize --profile tensor-chains

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: i32) -> tensor<1x1x3x1x3xi32> {
    %cst = arith.constant dense<0> : tensor<1x1x3xi32>
    %cst_0 = arith.constant dense<0> : tensor<1x1x3x1x3xi32>
    %pack = linalg.pack %cst padding_value(%arg0 : i32) inner_dims_pos = [1, 0] inner_tiles = [1, 3] into %cst_0 : tensor<1x1x3xi32> -> tensor<1x1x3x1x3xi32>
    return %pack : tensor<1x1x3x1x3xi32>
  }
}
