// A tensor of the buffer of a tensor still lies in the first buffer.

// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %2 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %3 = bufferization.to_buffer %2 read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %4 = bufferization.to_tensor %3 restrict : memref<4xi32, strided<[?], offset: ?>> to tensor<4xi32>
  %block_0 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %4 in writable %block_0 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %2 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %3 = bufferization.to_buffer %2 read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %4 = bufferization.to_tensor %3 restrict : memref<4xi32, strided<[?], offset: ?>> to tensor<4xi32>
  %c7_i32 = arith.constant 7 : i32
  linalg.fill ins(%c7_i32 : i32) outs(%alloc : memref<4xi32>)
  %block_0 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %4 in writable %block_0 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
