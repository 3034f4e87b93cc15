// A tensor that is materialized in itself stays in its buffer, so the load must
// not pass the update.

// EXPECT: unknown

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %b = bufferization.materialize_in_destination %t in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %l = memref.load %A[%c1] : memref<4xi32>
  %w = tensor.insert %x into %b[%c1] : tensor<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}

// -----

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %b = bufferization.materialize_in_destination %t in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %w = tensor.insert %x into %b[%c1] : tensor<4xi32>
  %l = memref.load %A[%c1] : memref<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y, %l : i32, i32
}
