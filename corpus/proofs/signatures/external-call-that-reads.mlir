// Unless the function promises only to read.

// EXPECT: proved

func.func private @see(tensor<4xi32> {bufferization.access = "read"})
func.func @k(%t: tensor<4xi32>) -> tensor<4xi32> {
  call @see(%t) : (tensor<4xi32>) -> ()
  return %t : tensor<4xi32>
}
// -----
func.func private @see(memref<4xi32> {bufferization.access = "read"})
func.func @k(%t: memref<4xi32>) -> memref<4xi32> {
  call @see(%t) : (memref<4xi32>) -> ()
  return %t : memref<4xi32>
}
