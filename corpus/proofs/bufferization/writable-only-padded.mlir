// Padding only reads.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %k7 = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %u = tensor.pad %s low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %k7 : i32
  } : tensor<2xi32> to tensor<4xi32>
  bufferization.materialize_in_destination %u in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
// -----
func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %k7 = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %u = tensor.pad %s low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %k7 : i32
  } : tensor<2xi32> to tensor<4xi32>
  bufferization.materialize_in_destination %u in writable %O : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
