// A view made before the update may be the one that is copied, so the target may overwrite %A.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32>, %out: memref<4xi32>, %old: memref<2xi32>) {
  %seven = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = linalg.fill ins(%seven : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<4xi32>, memref<4xi32>) -> ()
  bufferization.materialize_in_destination %s in writable %old : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// -----

func.func @k(%A: memref<4xi32>, %out: memref<4xi32>, %old: memref<2xi32>) {
  %seven = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = linalg.fill ins(%seven : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<4xi32>, memref<4xi32>) -> ()
  bufferization.materialize_in_destination %s in writable %old : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
