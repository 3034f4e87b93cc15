// The buffer is refilled with uninitialized data before its tensor is read.

// EXPECT: refuted (value) with --alias=none

func.func @f(%A: memref<2xi32>, %v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buf = memref.alloc() : memref<2xi32>
  memref.copy %A, %buf : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %buf restrict writable : memref<2xi32> to tensor<2xi32>
  %x = tensor.extract %t[%c1] : tensor<2xi32>
  %u = tensor.insert %v into %t[%c0] : tensor<2xi32>
  %y = tensor.extract %u[%c0] : tensor<2xi32>
  %junk = memref.alloc() : memref<2xi32>
  memref.copy %junk, %buf : memref<2xi32> to memref<2xi32>
  return %x, %y : i32, i32
}

// -----

func.func @f(%A: memref<2xi32>, %v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buf = memref.alloc() : memref<2xi32>
  memref.copy %A, %buf : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %buf restrict writable : memref<2xi32> to tensor<2xi32>
  %junk = memref.alloc() : memref<2xi32>
  memref.copy %junk, %buf : memref<2xi32> to memref<2xi32>
  %x = tensor.extract %t[%c1] : tensor<2xi32>
  %u = tensor.insert %v into %t[%c0] : tensor<2xi32>
  %y = tensor.extract %u[%c0] : tensor<2xi32>
  return %x, %y : i32, i32
}
