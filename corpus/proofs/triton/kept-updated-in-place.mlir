// Bufferization would have to copy the tile again, or write to `x`.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @patch(%x: memref<*xf32> {llvm.noalias}, %out: memref<*xf32> {llvm.noalias}, %pid: i32) {
  %zero = arith.constant 0.0 : f32
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %size = arith.constant 8 : i32
  %first = arith.muli %pid, %size : i32
  %start = arith.index_cast %first : i32 to index
  %x.block = memref.reinterpret_cast %x to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  %x.buffer = memref.alloc() : memref<8xf32>
  memref.copy %x.block, %x.buffer : memref<8xf32, strided<[1], offset: ?>> to memref<8xf32>
  %x.tile = bufferization.to_tensor %x.buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %patched = tensor.insert %zero into %x.tile[%c3] : tensor<8xf32>
  %out.block = memref.reinterpret_cast %out to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %patched in writable %out.block : (tensor<8xf32>, memref<8xf32, strided<[1], offset: ?>>) -> ()
  return
}
