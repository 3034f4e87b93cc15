// Without that copy the result may change.

// EXPECT: refuted (value)

func.func private @see(tensor<4xi32>)
func.func @k(%t: tensor<4xi32>) -> tensor<4xi32> {
  call @see(%t) : (tensor<4xi32>) -> ()
  return %t : tensor<4xi32>
}
// -----
func.func private @see(memref<4xi32>)
func.func @k(%t: memref<4xi32>) -> memref<4xi32> {
  call @see(%t) : (memref<4xi32>) -> ()
  return %t : memref<4xi32>
}
