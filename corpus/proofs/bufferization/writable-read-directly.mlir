// Reading a writable tensor leaves its buffer alone, wherever the reads stand.

// PIPELINE: cse,one-shot-bufferize
// EXPECT: proved

func.func @k(%A: memref<2xi32>) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  %y = memref.load %A[%c0] : memref<2xi32>
  %z = tensor.extract %t[%c0] : tensor<2xi32>
  return %x, %y, %z : i32, i32, i32
}
