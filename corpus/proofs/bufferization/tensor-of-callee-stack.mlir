// The returned tensor lies in a buffer that ends with the call.

// PIPELINE: promote-buffers-to-stack
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %x = func.call @load(%A) : (memref<4xi32>) -> tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %z = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %z in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
func.func private @load(%A: memref<4xi32>) -> tensor<4xi32> {
  %b = memref.alloc() : memref<4xi32>
  memref.copy %A, %b : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %b restrict : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}
