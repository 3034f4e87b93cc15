// Fusion leaves such clones behind.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i32
  %a = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %x = bufferization.to_tensor %O restrict writable : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %x[%c0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %n = linalg.fill ins(%k7 : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %v = memref.subview %O[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %n in writable %v : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}
// -----
func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i32
  %a = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %x = bufferization.to_tensor %O restrict writable : memref<4xi32> to tensor<4xi32>
  %clone = bufferization.to_tensor %O restrict writable : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %x[%c0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %n = linalg.fill ins(%k7 : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %v = memref.subview %O[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %n in writable %v : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}
