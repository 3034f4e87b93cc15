// The sign of a zero only: the reduction is padded with +0, so a sum of -0 becomes +0.
// Reduced from: memproof gen --alias=none --profile tensors --seed 1750

// PIPELINE: linalg-block-pack-matmul{block-factors=2,2,2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<0.000000e+00> : tensor<1x1xf32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, %c1] [1, 1] : tensor<1x1xf32> to tensor<1x?xf32>
    %0 = linalg.matmul ins(%cst, %extracted_slice : tensor<1x1xf32>, tensor<1x?xf32>) outs(%arg0 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
