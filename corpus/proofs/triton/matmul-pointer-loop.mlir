// The loop carries the offsets of both operands. Nothing in it writes memory.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @matmul(%A: memref<*xf32>, %B: memref<*xf32>, %C: memref<*xf32>, %pid: i32) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %stride = arith.constant 8 : index
  %down = arith.muli %stride, %c4 : index
  %id = arith.index_cast %pid : i32 to index
  %top = arith.muli %id, %down : index
  %empty = tensor.empty() : tensor<4x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %last:3 = scf.for %k = %c0 to %c2 step %c1 iter_args(%sum = %zeros, %left = %top, %right = %c0) -> (tensor<4x4xf32>, index, index) {
    %A.block = memref.reinterpret_cast %A to offset: [%left], sizes: [4, 4], strides: [%stride, 1] : memref<*xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
    %A.buffer = memref.alloc() : memref<4x4xf32>
    memref.copy %A.block, %A.buffer : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<4x4xf32>
    %A.tile = bufferization.to_tensor %A.buffer restrict writable : memref<4x4xf32> to tensor<4x4xf32>
    %B.block = memref.reinterpret_cast %B to offset: [%right], sizes: [4, 4], strides: [%stride, 1] : memref<*xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
    %B.buffer = memref.alloc() : memref<4x4xf32>
    memref.copy %B.block, %B.buffer : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<4x4xf32>
    %B.tile = bufferization.to_tensor %B.buffer restrict writable : memref<4x4xf32> to tensor<4x4xf32>
    %next = linalg.matmul ins(%A.tile, %B.tile : tensor<4x4xf32>, tensor<4x4xf32>) outs(%sum : tensor<4x4xf32>) -> tensor<4x4xf32>
    %left.next = arith.addi %left, %c4 : index
    %right.next = arith.addi %right, %down : index
    scf.yield %next, %left.next, %right.next : tensor<4x4xf32>, index, index
  }
  %C.block = memref.reinterpret_cast %C to offset: [%top], sizes: [4, 4], strides: [%stride, 1] : memref<*xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  bufferization.materialize_in_destination %last#0 in writable %C.block : (tensor<4x4xf32>, memref<4x4xf32, strided<[?, 1], offset: ?>>) -> ()
  return
}
