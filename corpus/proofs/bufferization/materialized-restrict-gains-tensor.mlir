// The target makes a tensor of memory that the restrict destination may share.

// EXPECT: refuted (undefined), needs overlap

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %block = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %0 = tensor.empty() : tensor<4xi32>
  %2 = scf.for %arg3 = %c0 to %c1 step %c1 iter_args(%arg4 = %0) -> (tensor<4xi32>) {
    %block_0 = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
    %alloc = memref.alloc() : memref<4xi32>
    memref.copy %block_0, %alloc : memref<4xi32, strided<[1], offset: ?>> to memref<4xi32>
    %3 = bufferization.to_tensor %alloc restrict writable : memref<4xi32> to tensor<4xi32>
    %4 = linalg.add ins(%3, %3 : tensor<4xi32>, tensor<4xi32>) outs(%arg4 : tensor<4xi32>) -> tensor<4xi32>
    scf.yield %4 : tensor<4xi32>
  }
  bufferization.materialize_in_destination %2 in restrict writable %block : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %block = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %0 = tensor.empty() : tensor<4xi32>
  %2 = scf.for %arg3 = %c0 to %c1 step %c1 iter_args(%arg4 = %0) -> (tensor<4xi32>) {
    %block_0 = memref.reinterpret_cast %in to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
    %3 = bufferization.to_tensor %block_0 restrict : memref<4xi32, strided<[1], offset: ?>> to tensor<4xi32>
    %4 = linalg.add ins(%3, %3 : tensor<4xi32>, tensor<4xi32>) outs(%arg4 : tensor<4xi32>) -> tensor<4xi32>
    scf.yield %4 : tensor<4xi32>
  }
  bufferization.materialize_in_destination %2 in restrict writable %block : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
