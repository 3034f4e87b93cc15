// The caller may update a returned tensor in place, so its cells must be
// distinct.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @f(%x: i32) -> tensor<4xi32> {
  %r = tensor.splat %x : tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

func.func @f(%x: i32) -> memref<4xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<1xi32>
  memref.store %x, %a[%c0] : memref<1xi32>
  %r = memref.reinterpret_cast %a to offset: [%c0], sizes: [4], strides: [%c0] : memref<1xi32> to memref<4xi32, strided<[?], offset: ?>>
  return %r : memref<4xi32, strided<[?], offset: ?>>
}
