// A caller passes a buffer and its memory_space_cast to one private function.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func private @f(%A: memref<4xi32>, %B: memref<4xi32, 1>) {
  %c0 = arith.constant 0 : index
  %z = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  tile.store %z, %A[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %y, %B[%c0] : tensor<4xi32>, memref<4xi32, 1>
  return
}
func.func @k(%A: memref<4xi32>) {
  %B = memref.memory_space_cast %A : memref<4xi32> to memref<4xi32, 1>
  call @f(%A, %B) : (memref<4xi32>, memref<4xi32, 1>) -> ()
  return
}
