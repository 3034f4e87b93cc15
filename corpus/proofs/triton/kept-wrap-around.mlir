// The tile is put together from the end and the start of a ring, so no one view
// holds it.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @rotate(%x: memref<*xf32> {llvm.noalias}, %out: memref<*xf32> {llvm.noalias}, %pid: i32) {
  %c8 = arith.constant 8 : index
  %size = arith.constant 8 : i32
  %first = arith.muli %pid, %size : i32
  %start = arith.index_cast %first : i32 to index
  %c0 = arith.constant 0 : index
  %ring = arith.constant 12 : index
  %at = arith.remui %start, %ring : index
  %left = arith.subi %ring, %at : index
  %before = arith.minsi %left, %c8 : index
  %after = arith.subi %c8, %before : index
  %tail = memref.reinterpret_cast %x to offset: [%at], sizes: [%before], strides: [1] : memref<*xf32> to memref<?xf32, strided<[1], offset: ?>>
  %head = memref.reinterpret_cast %x to offset: [%c0], sizes: [%after], strides: [1] : memref<*xf32> to memref<?xf32, strided<[1], offset: ?>>
  %buffer = memref.alloc() : memref<8xf32>
  %low = memref.subview %buffer[0] [%before] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  %high = memref.subview %buffer[%before] [%after] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: ?>>
  memref.copy %tail, %low : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
  memref.copy %head, %high : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %tile = bufferization.to_tensor %buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %out.block = memref.reinterpret_cast %out to offset: [%start], sizes: [8], strides: [1] : memref<*xf32> to memref<8xf32, strided<[1], offset: ?>>
  bufferization.materialize_in_destination %tile in writable %out.block : (tensor<8xf32>, memref<8xf32, strided<[1], offset: ?>>) -> ()
  return
}
