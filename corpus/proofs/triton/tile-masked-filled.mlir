// A tile with a mask in both dimensions, stored under the same mask.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @negate(%x: memref<*xf32>, %out: memref<*xf32>, %m: i32, %n: i32) {
  %other = arith.constant -1.0 : f32
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %stride = arith.constant 6 : index
  %height = arith.index_cast %m : i32 to index
  %width = arith.index_cast %n : i32 to index
  %rows = arith.minsi %height, %c4 : index
  %columns = arith.minsi %width, %c4 : index
  %x.block = memref.reinterpret_cast %x to offset: [%c0], sizes: [4, 4], strides: [%stride, 1] : memref<*xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  %buffer = memref.alloc() : memref<4x4xf32>
  %low = arith.cmpi slt, %rows, %c4 : index
  %narrow = arith.cmpi slt, %columns, %c4 : index
  %short = arith.ori %low, %narrow : i1
  scf.if %short {
    linalg.fill ins(%other : f32) outs(%buffer : memref<4x4xf32>)
  }
  %from = memref.subview %x.block[0, 0] [%rows, %columns] [1, 1] : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
  %to = memref.subview %buffer[0, 0] [%rows, %columns] [1, 1] : memref<4x4xf32> to memref<?x?xf32, strided<[4, 1]>>
  memref.copy %from, %to : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[4, 1]>>
  %tile = bufferization.to_tensor %buffer restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %negated = linalg.negf ins(%tile : tensor<4x4xf32>) outs(%tile : tensor<4x4xf32>) -> tensor<4x4xf32>
  %out.block = memref.reinterpret_cast %out to offset: [%c0], sizes: [4, 4], strides: [%stride, 1] : memref<*xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  %on = tensor.extract_slice %negated[0, 0] [%rows, %columns] [1, 1] : tensor<4x4xf32> to tensor<?x?xf32>
  %part = memref.subview %out.block[0, 0] [%rows, %columns] [1, 1] : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
  bufferization.materialize_in_destination %on in writable %part : (tensor<?x?xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>) -> ()
  return
}
