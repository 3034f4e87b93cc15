// The masked-off lanes are never stored, so the sum shrinks to the mask and both
// copies go. The sum is complete before the store, so the arguments may overlap.

// PIPELINE: copy-to-subview
// EXPECT: proved

#id = affine_map<(i) -> (i)>
func.func @add(%x: memref<*xf32>, %y: memref<*xf32>, %out: memref<*xf32>, %n: i32, %pid: i32) {
  %c8 = arith.constant 8 : index
  %size = arith.constant 8 : i32
  %first = arith.muli %pid, %size : i32
  %start = arith.index_cast %first : i32 to index
  %end = arith.addi %start, %c8 : index
  %limit = arith.index_cast %n : i32 to index
  %below = arith.minsi %end, %limit : index
  %stop = arith.maxsi %below, %start : index
  %count = arith.subi %stop, %start : index
  %x.block = memref.reinterpret_cast %x to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %x.buffer = memref.alloc() : memref<8xf32>
  %x.from = memref.subview %x.block[0] [%count] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %x.to = memref.subview %x.buffer[0] [%count] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  memref.copy %x.from, %x.to : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
  %x.tile = bufferization.to_tensor %x.buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %y.block = memref.reinterpret_cast %y to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %y.buffer = memref.alloc() : memref<8xf32>
  %y.from = memref.subview %y.block[0] [%count] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %y.to = memref.subview %y.buffer[0] [%count] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  memref.copy %y.from, %y.to : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
  %y.tile = bufferization.to_tensor %y.buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %sum = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x.tile, %y.tile : tensor<8xf32>, tensor<8xf32>) outs(%x.tile : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %cell = arith.addf %a, %b : f32
    linalg.yield %cell : f32
  } -> tensor<8xf32>
  %out.block = memref.reinterpret_cast %out to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %sum.on = tensor.extract_slice %sum[0] [%count] [1] : tensor<8xf32> to tensor<?xf32>
  %out.part = memref.subview %out.block[0] [%count] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %sum.on in writable %out.part : (tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>) -> ()
  return
}
