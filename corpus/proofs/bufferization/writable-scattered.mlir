// A scatter writes the buffer of its tensor.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %alloc = memref.alloc() : memref<4xi32>
  memref.copy %block, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
  %0 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
  %1 = vector.broadcast %x : i32 to vector<2xi32>
  %cst = arith.constant dense<[0, 2]> : vector<2xi32>
  %cst_0 = arith.constant dense<true> : vector<2xi1>
  %2 = vector.scatter %0[%c0] [%cst], %cst_0, %1 : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<4xi32>
  %block_1 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %2 in writable %block_1 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %block = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %0 = bufferization.to_tensor %block restrict writable : memref<4xi32, strided<[1], offset: ?>> to tensor<4xi32>
  %1 = vector.broadcast %x : i32 to vector<2xi32>
  %cst = arith.constant dense<[0, 2]> : vector<2xi32>
  %cst_0 = arith.constant dense<true> : vector<2xi1>
  %2 = vector.scatter %0[%c0] [%cst], %cst_0, %1 : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<4xi32>
  %block_1 = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %2 in writable %block_1 : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
