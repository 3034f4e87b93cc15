// A subview with the same type as its source is folded away although its run-
// time offset and stride differ.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(canonicalize))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<4xi32, strided<[?], offset: ?>>, %o: index, %s: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %rev = memref.subview %buf[%o] [4] [%s] : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32, strided<[?], offset: ?>>
  memref.store %x, %rev[%c0] : memref<4xi32, strided<[?], offset: ?>>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32, strided<[?], offset: ?>>, %arg1: index, %arg2: index, %arg3: i32) {
    %c0 = arith.constant 0 : index
    memref.store %arg3, %arg0[%c0] : memref<4xi32, strided<[?], offset: ?>>
    return
  }
}
