// A restrict tensor is read where it is used, by when B may have changed A.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xi32>
  memref.copy %A, %m : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  memref.store %v, %B[%c0] : memref<4xi32>
  %x = tensor.extract %t[%c1] : tensor<4xi32>
  return %x : i32
}
// -----
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  memref.store %v, %B[%c0] : memref<4xi32>
  %x = tensor.extract %t[%c1] : tensor<4xi32>
  return %x : i32
}
