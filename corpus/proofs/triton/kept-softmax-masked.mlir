// The reductions read the fill of the masked-off lanes.

// PIPELINE: copy-to-subview
// EXPECT: proved

#id = affine_map<(i) -> (i)>
func.func @softmax(%x: memref<*xf32>, %out: memref<*xf32>, %n: i32, %pid: i32) {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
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
  %x.short = arith.cmpi slt, %count, %c8 : index
  scf.if %x.short {
    linalg.fill ins(%lowest : f32) outs(%x.buffer : memref<8xf32>)
  }
  %x.from = memref.subview %x.block[0] [%count] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %x.to = memref.subview %x.buffer[0] [%count] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  memref.copy %x.from, %x.to : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
  %x.tile = bufferization.to_tensor %x.buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %max.room = bufferization.alloc_tensor() : tensor<f32>
  %max.init = tensor.insert %lowest into %max.room[] : tensor<f32>
  %max.all = linalg.reduce ins(%x.tile : tensor<8xf32>) outs(%max.init : tensor<f32>) dimensions = [0]
    (%a: f32, %b: f32) {
      %cell = arith.maximumf %a, %b : f32
      linalg.yield %cell : f32
    }
  %max = tensor.extract %max.all[] : tensor<f32>
  %maxes.empty = tensor.empty() : tensor<8xf32>
  %maxes = linalg.fill ins(%max : f32) outs(%maxes.empty : tensor<8xf32>) -> tensor<8xf32>
  %shifted = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x.tile, %maxes : tensor<8xf32>, tensor<8xf32>) outs(%x.tile : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %cell = arith.subf %a, %b : f32
    linalg.yield %cell : f32
  } -> tensor<8xf32>
  %powers = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%shifted : tensor<8xf32>) outs(%shifted : tensor<8xf32>) {
  ^bb0(%a: f32, %unused: f32):
    %cell = math.exp %a : f32
    linalg.yield %cell : f32
  } -> tensor<8xf32>
  %sum.room = bufferization.alloc_tensor() : tensor<f32>
  %sum.init = tensor.insert %zero into %sum.room[] : tensor<f32>
  %sum.all = linalg.reduce ins(%powers : tensor<8xf32>) outs(%sum.init : tensor<f32>) dimensions = [0]
    (%a: f32, %b: f32) {
      %cell = arith.addf %a, %b : f32
      linalg.yield %cell : f32
    }
  %sum = tensor.extract %sum.all[] : tensor<f32>
  %sums.empty = tensor.empty() : tensor<8xf32>
  %sums = linalg.fill ins(%sum : f32) outs(%sums.empty : tensor<8xf32>) -> tensor<8xf32>
  %row = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%powers, %sums : tensor<8xf32>, tensor<8xf32>) outs(%powers : tensor<8xf32>) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %cell = arith.divf %a, %b : f32
    linalg.yield %cell : f32
  } -> tensor<8xf32>
  %out.block = memref.reinterpret_cast %out to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %row.on = tensor.extract_slice %row[0] [%count] [1] : tensor<8xf32> to tensor<?xf32>
  %out.part = memref.subview %out.block[0] [%count] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %row.on in writable %out.part : (tensor<?xf32>, memref<?xf32, strided<[1], offset: ?>>) -> ()
  return
}
