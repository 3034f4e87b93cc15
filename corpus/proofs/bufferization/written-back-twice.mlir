// After the first write-back, the buffer holds the tensor.

// PIPELINE: one-shot-bufferize
// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %x = bufferization.to_tensor %O restrict writable : memref<4xi32> to tensor<4xi32>
  %n = linalg.add ins(%x, %a : tensor<4xi32>, tensor<4xi32>) outs(%x : tensor<4xi32>) -> tensor<4xi32>
  %p = arith.cmpi ult, %c0, %c1 : index
  scf.if %p {
    bufferization.materialize_in_destination %n in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  }
  bufferization.materialize_in_destination %n in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
