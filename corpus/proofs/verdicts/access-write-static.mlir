// The callee is declared not to read its argument, so one-shot-bufferize need
// not copy into it.

// EXPECT: proved with --alias=none

func.func private @produce(tensor<2xi32> {bufferization.access = "write"})
func.func @f(%t: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @produce(%t) : (tensor<2xi32>) -> ()
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

module {
  func.func private @produce(memref<2xi32, strided<[?], offset: ?>> {bufferization.access = "write"})
  func.func @f(%arg0: memref<2xi32, strided<[?], offset: ?>>) -> i32 {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
    %cast = memref.cast %alloc : memref<2xi32> to memref<2xi32, strided<[?], offset: ?>>
    call @produce(%cast) : (memref<2xi32, strided<[?], offset: ?>>) -> ()
    %0 = memref.load %arg0[%c0] : memref<2xi32, strided<[?], offset: ?>>
    return %0 : i32
  }
}
