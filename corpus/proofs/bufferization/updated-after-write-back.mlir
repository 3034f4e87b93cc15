// The pass computes %x in A, where the update then overwrites what was to stay.

// PIPELINE: eliminate-empty-tensors
// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %k7 = arith.constant 7 : i32
  %e = tensor.empty() : tensor<4xi32>
  %x = linalg.fill ins(%k7 : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %x in restrict writable %A : (tensor<4xi32>, memref<4xi32>) -> ()
  %y = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %y in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
