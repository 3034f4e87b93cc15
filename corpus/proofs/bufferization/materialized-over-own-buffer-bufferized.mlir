// A copy that overlaps was undefined before it was bufferized.

// PIPELINE: one-shot-bufferize
// EXPECT: proved

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [2] : memref<*xi32> to memref<4xi32, strided<[2], offset: ?>>
  %0 = bufferization.to_tensor %block restrict : memref<4xi32, strided<[2], offset: ?>> to tensor<4xi32>
  %block_0 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [2] : memref<*xi32> to memref<4xi32, strided<[2], offset: ?>>
  bufferization.materialize_in_destination %0 in writable %block_0 : (tensor<4xi32>, memref<4xi32, strided<[2], offset: ?>>) -> ()
  return
}
