// By design: a function that returns its argument returns a copy, so the caller writes to
// that.
// Reduced from: memproof gen --alias=none --profile tensors --seed 8

// PIPELINE: buffer-deallocation-pipeline
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi32, strided<[?], offset: ?>>) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = call @update0(%arg0) : (memref<1xi32, strided<[?], offset: ?>>) -> memref<1xi32, strided<[?], offset: ?>>
    memref.store %c0_i32, %0[%c0] : memref<1xi32, strided<[?], offset: ?>>
    return
  }
  func.func private @update0(%arg0: memref<1xi32, strided<[?], offset: ?>>) -> memref<1xi32, strided<[?], offset: ?>> {
    return %arg0 : memref<1xi32, strided<[?], offset: ?>>
  }
}
