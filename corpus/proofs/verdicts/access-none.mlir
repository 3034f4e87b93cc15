// The callee is declared not to touch its argument, so one-shot-bufferize need
// not copy it.

// EXPECT: proved with --alias=none

func.func private @look(tensor<2xi32> {bufferization.access = "none"})
func.func @f(%t: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @look(%t) : (tensor<2xi32>) -> ()
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

module {
  func.func private @look(memref<2xi32, strided<[?], offset: ?>> {bufferization.access = "none"})
  func.func @f(%arg0: memref<2xi32, strided<[?], offset: ?>>) -> i32 {
    %c0 = arith.constant 0 : index
    call @look(%arg0) : (memref<2xi32, strided<[?], offset: ?>>) -> ()
    %0 = memref.load %arg0[%c0] : memref<2xi32, strided<[?], offset: ?>>
    return %0 : i32
  }
}
