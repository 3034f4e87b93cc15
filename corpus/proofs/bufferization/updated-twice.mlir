// The second insert keeps the other cells, so the first works on a copy.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %inserted = tensor.insert %x into %0[%c0] : tensor<4xi32>
  %inserted_0 = tensor.insert %x into %0[%c1] : tensor<4xi32>
  %block_1 = memref.reinterpret_cast %out to offset: [%c4], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %inserted_0 in writable %block_1 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  %block_2 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %inserted in writable %block_2 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %inserted = tensor.insert %x into %0[%c0] : tensor<4xi32>
  %inserted_0 = tensor.insert %x into %0[%c1] : tensor<4xi32>
  %block_1 = memref.reinterpret_cast %out to offset: [%c4], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %inserted_0 in writable %block_1 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  linalg.fill ins(%x : i32) outs(%alloc : memref<4xi32>)
  %block_2 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %inserted in writable %block_2 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
