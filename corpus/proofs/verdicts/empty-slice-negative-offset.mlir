// A dimension that is not empty must lie inside, even if another is empty.

// EXPECT: proved with --alias=none

func.func @f(%a: tensor<4x8xf32>, %row: tensor<8xf32>, %off: index, %n: index) -> tensor<?x2xf32> {
  %b = linalg.broadcast ins(%row : tensor<8xf32>) outs(%a : tensor<4x8xf32>) dimensions = [0]
  %s = tensor.extract_slice %b[0, %off] [%n, 2] [1, 1] : tensor<4x8xf32> to tensor<?x2xf32>
  return %s : tensor<?x2xf32>
}

// -----

module {
  func.func @f(%arg0: tensor<4x8xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: index) -> tensor<?x2xf32> {
    %extracted_slice = tensor.extract_slice %arg1[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %extracted_slice_0 = tensor.extract_slice %arg0[0, %arg2] [%arg3, 2] [1, 1] : tensor<4x8xf32> to tensor<?x2xf32>
    %broadcasted = linalg.broadcast ins(%extracted_slice : tensor<2xf32>) outs(%extracted_slice_0 : tensor<?x2xf32>) dimensions = [0]
    return %broadcasted : tensor<?x2xf32>
  }
}
