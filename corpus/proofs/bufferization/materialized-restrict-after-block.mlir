// A restrict destination is apart from a tensor that is made in another block too.

// PIPELINE: eliminate-empty-tensors,one-shot-bufferize
// EXPECT: proved

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %block = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %block_0 = memref.reinterpret_cast %in to offset: [%c1], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %0 = bufferization.to_tensor %block_0 restrict : memref<4xi32, strided<[1], offset: ?>> to tensor<4xi32>
  %1 = tensor.empty() : tensor<4xi32>
  %2 = linalg.add ins(%0, %0 : tensor<4xi32>, tensor<4xi32>) outs(%1 : tensor<4xi32>) -> tensor<4xi32>
  cf.br ^bb1
^bb1:  // pred: ^bb0
  bufferization.materialize_in_destination %2 in restrict writable %block : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
