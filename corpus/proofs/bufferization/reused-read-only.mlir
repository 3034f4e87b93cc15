// The same for tensors that are not writable.

// EXPECT: refuted (value)

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %other: tensor<2xi32>, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<2xi32>
  %n = memref.alloc() : memref<2xi32>
  memref.copy %A, %m : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %r = arith.select %p, %t, %other : tensor<2xi32>
  memref.copy %B, %n : memref<2xi32> to memref<2xi32>
  %u = bufferization.to_tensor %n restrict : memref<2xi32> to tensor<2xi32>
  %v = tensor.insert %one into %u[%c1] : tensor<2xi32>
  %x = tensor.extract %r[%c0] : tensor<2xi32>
  %y = tensor.extract %v[%c0] : tensor<2xi32>
  return %x, %y : i32, i32
}
// -----
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %other: tensor<2xi32>, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %m = memref.alloc() : memref<2xi32>
  %n = memref.alloc() : memref<2xi32>
  memref.copy %A, %m : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %r = arith.select %p, %t, %other : tensor<2xi32>
  memref.copy %B, %m : memref<2xi32> to memref<2xi32>
  %u = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %v = tensor.insert %one into %u[%c1] : tensor<2xi32>
  %x = tensor.extract %r[%c0] : tensor<2xi32>
  %y = tensor.extract %v[%c0] : tensor<2xi32>
  return %x, %y : i32, i32
}
