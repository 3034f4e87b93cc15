// The two ops fold away, so the load sees the store.

// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k7, %A[%c0] : memref<4xi32>
  memref.store %x, %O[%c0] : memref<4xi32>
  return
}
// -----
func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k7 = arith.constant 7 : i32
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  memref.store %k7, %A[%c0] : memref<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %x, %O[%c0] : memref<4xi32>
  return
}
