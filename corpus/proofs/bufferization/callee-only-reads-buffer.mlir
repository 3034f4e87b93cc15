// The callee's to_buffer is not marked `read_only`, but nothing writes it.

// PIPELINE: one-shot-bufferize
// EXPECT: proved

func.func @k(%A: memref<2xi32>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %x = call @first(%t) : (tensor<2xi32>) -> i32
  %y = tensor.extract %t[%c0] : tensor<2xi32>
  return %x, %y : i32, i32
}
func.func private @first(%t: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  return %x : i32
}
