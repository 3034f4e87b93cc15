// The old `x` is read after a store to it.

// PIPELINE: copy-to-subview
// EXPECT: proved

#id = affine_map<(i) -> (i)>
func.func @exchange(%x: memref<*xf32> {llvm.noalias}, %y: memref<*xf32> {llvm.noalias}, %value: f32, %pid: i32) {
  %c8 = arith.constant 8 : index
  %size = arith.constant 8 : i32
  %first = arith.muli %pid, %size : i32
  %start = arith.index_cast %first : i32 to index
  %x.block = memref.reinterpret_cast %x to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %x.buffer = memref.alloc() : memref<8xf32>
  memref.copy %x.block, %x.buffer : memref<8xf32, strided<[1], offset: ?>> to memref<8xf32>
  %x.tile = bufferization.to_tensor %x.buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %fresh.empty = tensor.empty() : tensor<8xf32>
  %fresh = linalg.fill ins(%value : f32) outs(%fresh.empty : tensor<8xf32>) -> tensor<8xf32>
  bufferization.materialize_in_destination %fresh in writable %x.block : (tensor<8xf32>, memref<8xf32, strided<[1], offset: ?>>) -> ()
  %negated = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x.tile : tensor<8xf32>) outs(%x.tile : tensor<8xf32>) {
  ^bb0(%a: f32, %unused: f32):
    %cell = arith.negf %a : f32
    linalg.yield %cell : f32
  } -> tensor<8xf32>
  %y.block = memref.reinterpret_cast %y to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %negated in writable %y.block : (tensor<8xf32>, memref<8xf32, strided<[1], offset: ?>>) -> ()
  return
}
