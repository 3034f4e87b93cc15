// Bufferization may update a writable tensor in place after it was written
// back.

// EXPECT: unknown

func.func @f(%B: memref<4xi32> {llvm.noalias}, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %b = bufferization.to_tensor %B restrict writable : memref<4xi32> to tensor<4xi32>
  bufferization.materialize_in_destination %b in writable %B : (tensor<4xi32>, memref<4xi32>) -> ()
  %w = tensor.insert %x into %b[%c3] : tensor<4xi32>
  %z = tensor.extract %w[%c1] : tensor<4xi32>
  return %z : i32
}

// -----

module {
  func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    memref.copy %arg0, %arg0 : memref<4xi32> to memref<4xi32>
    memref.store %arg1, %arg0[%c3] : memref<4xi32>
    %0 = memref.load %arg0[%c1] : memref<4xi32>
    return %0 : i32
  }
}
