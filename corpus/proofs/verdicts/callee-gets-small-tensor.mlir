// one-shot-bufferize passes the same function a buffer with the same two
// floats.

// EXPECT: proved with --alias=none

func.func private @send(tensor<2xf32> {bufferization.access = "read"})
func.func @point(%x: f32, %y: f32) {
  %p = tensor.from_elements %x, %y : tensor<2xf32>
  func.call @send(%p) : (tensor<2xf32>) -> ()
  return
}

// -----

module {
  func.func private @send(memref<2xf32, strided<[?], offset: ?>> {bufferization.access = "read"})
  func.func @point(%arg0: f32, %arg1: f32) {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    memref.store %arg0, %alloc[%c0] : memref<2xf32>
    memref.store %arg1, %alloc[%c1] : memref<2xf32>
    %cast = memref.cast %alloc : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
    call @send(%cast) : (memref<2xf32, strided<[?], offset: ?>>) -> ()
    return
  }
}
