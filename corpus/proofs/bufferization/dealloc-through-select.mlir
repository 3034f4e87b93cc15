// Once bufferized, the select may be the buffer that has been freed.

// EXPECT: unknown

func.func @f(%t: tensor<4xi32>, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %a1 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %u = arith.select %p, %a1, %e : tensor<4xi32>
  %y = tensor.extract %u[%c1] : tensor<4xi32>
  bufferization.dealloc_tensor %a1 : tensor<4xi32>
  return %y, %y : i32, i32
}

// -----

func.func @f(%t: tensor<4xi32>, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %a1 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %u = arith.select %p, %a1, %e : tensor<4xi32>
  bufferization.dealloc_tensor %a1 : tensor<4xi32>
  %y = tensor.extract %u[%c1] : tensor<4xi32>
  return %y, %y : i32, i32
}
