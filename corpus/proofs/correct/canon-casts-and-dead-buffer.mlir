// Cast, dim and subview operands fold to constants and a write-only buffer is
// deleted.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(canonicalize))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%buf: memref<6xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %dyn = memref.cast %buf : memref<6xi32> to memref<?xi32>
  %n = memref.dim %dyn, %c0 : memref<?xi32>
  %dead = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %dead[%c0] : memref<?xi32>
  %len = arith.subi %n, %c2 : index
  %tail = memref.subview %dyn[%c2] [%len] [%c1] : memref<?xi32> to memref<?xi32, strided<[?], offset: ?>>
  memref.store %x, %tail[%c1] : memref<?xi32, strided<[?], offset: ?>>
  memref.dealloc %dead : memref<?xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: i32) {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[2] [4] [1] : memref<6xi32> to memref<4xi32, strided<[1], offset: 2>>
    memref.store %arg1, %subview[%c1] : memref<4xi32, strided<[1], offset: 2>>
    return
  }
}
