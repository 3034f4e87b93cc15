// The sum is computed in the buffer, which is filled again before the sum is read.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %1 = arith.addi %0, %0 : tensor<4xi32>
  %block_0 = memref.reinterpret_cast %in to offset: [%c4], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc_1 = memref.alloc() : memref<4xi32>
  memref.copy %block_0, %alloc_1 : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %2 = bufferization.to_tensor %alloc_1 restrict writable : memref<4xi32> to tensor<4xi32>
  %3 = arith.subi %1, %2 : tensor<4xi32>
  %block_2 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %3 in writable %block_2 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %1 = arith.addi %0, %0 : tensor<4xi32>
  %block_0 = memref.reinterpret_cast %in to offset: [%c4], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.copy %block_0, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %2 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %3 = arith.subi %1, %2 : tensor<4xi32>
  %block_1 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %3 in writable %block_1 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
