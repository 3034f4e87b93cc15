// The tensor is read after dealloc_tensor, which bufferizes to a use after
// free.

// EXPECT: refuted (undefined) with --alias=none

func.func @f(%v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.alloc_tensor() : tensor<4xi32>
  %u = tensor.insert %v into %t[%c0] : tensor<4xi32>
  %r = tensor.extract %u[%c0] : tensor<4xi32>
  bufferization.dealloc_tensor %u : tensor<4xi32>
  return %r : i32
}

// -----

func.func @f(%v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.alloc_tensor() : tensor<4xi32>
  %u = tensor.insert %v into %t[%c0] : tensor<4xi32>
  bufferization.dealloc_tensor %u : tensor<4xi32>
  %r = tensor.extract %u[%c0] : tensor<4xi32>
  return %r : i32
}
