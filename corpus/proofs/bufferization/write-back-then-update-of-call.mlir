// Bufferization may update in place what a call returns of a tensor that was
// written back.

// EXPECT: unknown

func.func private @id(%t: tensor<4xi32>) -> tensor<4xi32> { return %t : tensor<4xi32> }
func.func @f(%B: memref<4xi32> {llvm.noalias}, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %b = bufferization.to_tensor %B restrict writable : memref<4xi32> to tensor<4xi32>
  %v = func.call @id(%b) : (tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %b in writable %B : (tensor<4xi32>, memref<4xi32>) -> ()
  %w = tensor.insert %x into %v[%c3] : tensor<4xi32>
  %z = tensor.extract %w[%c1] : tensor<4xi32>
  return %z : i32
}

// -----

module {
  func.func private @id(%arg0: memref<4xi32, strided<[?], offset: ?>>) -> memref<4xi32, strided<[?], offset: ?>> {
    return %arg0 : memref<4xi32, strided<[?], offset: ?>>
  }
  func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %cast = memref.cast %arg0 : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    %0 = call @id(%cast) : (memref<4xi32, strided<[?], offset: ?>>) -> memref<4xi32, strided<[?], offset: ?>>
    memref.copy %arg0, %arg0 : memref<4xi32> to memref<4xi32>
    memref.store %arg1, %0[%c3] : memref<4xi32, strided<[?], offset: ?>>
    %1 = memref.load %0[%c1] : memref<4xi32, strided<[?], offset: ?>>
    return %1 : i32
  }
}
