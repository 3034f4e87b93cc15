// An external function may write the buffer of its tensor, so upstream passes a
// copy.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func private @see(tensor<4xi32>)
func.func @k(%t: tensor<4xi32>) -> tensor<4xi32> {
  call @see(%t) : (tensor<4xi32>) -> ()
  return %t : tensor<4xi32>
}
