// A select that is only measured does not make the update copy, so the load
// must not pass it.

// EXPECT: unknown

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %l = memref.load %A[%c1] : memref<4xi32>
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %s = arith.select %p, %t, %e : tensor<4xi32>
  %d = tensor.dim %s, %c0 : tensor<4xi32>
  %qq = arith.cmpi eq, %d, %c4 : index
  cf.assert %qq, "y"
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}

// -----

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %s = arith.select %p, %t, %e : tensor<4xi32>
  %d = tensor.dim %s, %c0 : tensor<4xi32>
  %qq = arith.cmpi eq, %d, %c4 : index
  cf.assert %qq, "y"
  %l = memref.load %A[%c1] : memref<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}
