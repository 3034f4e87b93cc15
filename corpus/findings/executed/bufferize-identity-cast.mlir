// With `identity-layout-map`, a slice of dynamic size is cast to the identity layout, though
// its rows have gaps.
// Reduced from: memproof gen --alias=none --profile tensors --seed 5
// Then edited, so that execution shows the difference.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: tensor<2x2xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [2, %c1] [1, 1] : tensor<2x2xi32> to tensor<2x?xi32>
    %0 = call @second(%extracted_slice) : (tensor<2x?xi32>) -> i32
    return %0 : i32
  }
  func.func private @second(%arg0: tensor<2x?xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x?xi32> into tensor<?xi32>
    %extracted = tensor.extract %collapsed[%c1] : tensor<?xi32>
    return %extracted : i32
  }
}
