// `writable` lets a pass compute in A, though the source, as it stands, would leave A[1] alone.

// EXPECT: unknown

func.func @k(%A: memref<2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %s = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %part = tensor.extract_slice %s[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  %to = memref.subview %A[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  bufferization.materialize_in_destination %part in writable %to : (tensor<1xi32>, memref<1xi32, strided<[1]>>) -> ()
  return
}
// -----
func.func @k(%A: memref<2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %s = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  %part = tensor.extract_slice %s[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  %to = memref.subview %A[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  bufferization.materialize_in_destination %part in writable %to : (tensor<1xi32>, memref<1xi32, strided<[1]>>) -> ()
  return
}
