// A lane that is off may point past the end of the table.

// EXPECT: refuted (undefined), needs no overlap

#id = affine_map<(i) -> (i)>
func.func @gather(%table: memref<*xf32>, %picks: memref<*xi32>, %out: memref<*xf32>, %n: i32, %other: f32) {
  %picks.block = memref.reinterpret_cast %picks to offset: [0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1]>>
  %picks.buffer = memref.alloc() : memref<4xi32>
  memref.copy %picks.block, %picks.buffer : memref<4xi32, strided<[1]>> to memref<4xi32>
  %picks.tile = bufferization.to_tensor %picks.buffer restrict writable : memref<4xi32> to tensor<4xi32>
  %table.flat = memref.cast %table : memref<*xf32> to memref<?xf32>
  %table.all = bufferization.to_tensor %table.flat restrict : memref<?xf32> to tensor<?xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %picked = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%picks.tile : tensor<4xi32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%i: i32, %unused: f32):
    %on = arith.cmpi ult, %i, %n : i32
    %v = scf.if %on -> f32 {
      %at = arith.index_cast %i : i32 to index
      %cell = tensor.extract %table.all[%at] : tensor<?xf32>
      scf.yield %cell : f32
    } else {
      scf.yield %other : f32
    }
    linalg.yield %v : f32
  } -> tensor<4xf32>
  %out.block = memref.reinterpret_cast %out to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32, strided<[1]>>
  bufferization.materialize_in_destination %picked in writable %out.block : (tensor<4xf32>, memref<4xf32, strided<[1]>>) -> ()
  return
}

// -----

#id = affine_map<(i) -> (i)>
func.func @gather(%table: memref<*xf32>, %picks: memref<*xi32>, %out: memref<*xf32>, %n: i32, %other: f32) {
  %picks.block = memref.reinterpret_cast %picks to offset: [0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1]>>
  %picks.buffer = memref.alloc() : memref<4xi32>
  memref.copy %picks.block, %picks.buffer : memref<4xi32, strided<[1]>> to memref<4xi32>
  %picks.tile = bufferization.to_tensor %picks.buffer restrict writable : memref<4xi32> to tensor<4xi32>
  %table.flat = memref.cast %table : memref<*xf32> to memref<?xf32>
  %table.all = bufferization.to_tensor %table.flat restrict : memref<?xf32> to tensor<?xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %picked = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%picks.tile : tensor<4xi32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%i: i32, %unused: f32):
    %on = arith.cmpi ult, %i, %n : i32
    %at = arith.index_cast %i : i32 to index
    %cell = tensor.extract %table.all[%at] : tensor<?xf32>
    %v = arith.select %on, %cell, %other : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  %out.block = memref.reinterpret_cast %out to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32, strided<[1]>>
  bufferization.materialize_in_destination %picked in writable %out.block : (tensor<4xf32>, memref<4xf32, strided<[1]>>) -> ()
  return
}
