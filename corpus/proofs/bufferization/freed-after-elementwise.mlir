// The sum lies in the buffer that is freed.

// EXPECT: refuted (undefined)

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %1 = arith.addi %0, %0 : tensor<4xi32>
  memref.dealloc %alloc : memref<4xi32>
  %block_0 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %1 in writable %block_0 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
