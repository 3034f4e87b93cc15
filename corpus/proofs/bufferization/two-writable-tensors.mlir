// Two restrict tensors promise that their buffers are apart.

// PIPELINE: one-shot-bufferize
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %a = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_tensor %B restrict writable : memref<4xi32> to tensor<4xi32>
  %r = tensor.insert %v into %b[%c0] : tensor<4xi32>
  %x = tensor.extract %a[%c0] : tensor<4xi32>
  %y = tensor.extract %r[%c0] : tensor<4xi32>
  return %x, %y : i32, i32
}
