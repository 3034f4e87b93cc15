// An input that is taken cell by cell needs no copy, so the target overwrites %A.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @k(%A: memref<2xi32>, %out: memref<2xi32>) {
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  %r = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// -----

func.func @k(%A: memref<2xi32>, %out: memref<2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %r = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
