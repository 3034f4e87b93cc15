// A tensor may lose its rank on its way to the outside.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func private @see(tensor<*xi32>)
func.func @k(%t: tensor<4xi32>) {
  %u = tensor.cast %t : tensor<4xi32> to tensor<*xi32>
  call @see(%u) : (tensor<*xi32>) -> ()
  return
}
