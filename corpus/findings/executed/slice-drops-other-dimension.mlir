// When an operand of a rank-reducing `tensor.extract_slice` or `insert_slice` becomes a constant,
// another dimension of size 1 is taken to be the dropped one.
// Found by: memproof fuzz --alias=none -p transform-interpreter --profile transform-tensors
// Then edited, so that execution shows the difference.

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<1x2xi32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi32>
    %extracted_slice = tensor.extract_slice %cst[0, 0, %c0] [1, 2, 1] [1, 1, 1] : tensor<1x2x2xi32> to tensor<1x2xi32>
    return %extracted_slice : tensor<1x2xi32>
  }
}
