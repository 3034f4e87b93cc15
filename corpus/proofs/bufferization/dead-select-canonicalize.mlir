// Removing an unused select changes no copy.

// EXPECT: proved

func.func @f(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %x: i32, %p: i1) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_tensor %B restrict : memref<4xi32> to tensor<4xi32>
  %w = tensor.insert %x into %a[%c3] : tensor<4xi32>
  %d = arith.select %p, %b, %a : tensor<4xi32>
  %z = tensor.extract %w[%c1] : tensor<4xi32>
  return %z : i32
}

// -----

module {
  func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: memref<4xi32> {llvm.noalias}, %arg2: i32, %arg3: i1) -> i32 {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<4xi32> to tensor<4xi32>
    %inserted = tensor.insert %arg2 into %0[%c3] : tensor<4xi32>
    %extracted = tensor.extract %inserted[%c1] : tensor<4xi32>
    return %extracted : i32
  }
}
