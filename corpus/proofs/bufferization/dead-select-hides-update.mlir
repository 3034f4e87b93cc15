// A select whose result is unused does not make the update copy, so the load
// must not pass it.

// EXPECT: unknown

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %l = memref.load %A[%c1] : memref<4xi32>
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %d = arith.select %p, %t, %e : tensor<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}

// -----

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %d = arith.select %p, %t, %e : tensor<4xi32>
  %l = memref.load %A[%c1] : memref<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}
