// The allocation becomes an alloca but is still freed through a memref.cast.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(promote-buffers-to-stack))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %tmp = memref.alloc() : memref<3xi32>
  %dyn = memref.cast %tmp : memref<3xi32> to memref<?xi32>
  memref.store %x, %tmp[%c1] : memref<3xi32>
  %r = memref.load %dyn[%c1] : memref<?xi32>
  memref.dealloc %dyn : memref<?xi32>
  return %r : i32
}

// -----

module {
  func.func @kernel(%arg0: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<3xi32>
    %cast = memref.cast %alloca : memref<3xi32> to memref<?xi32>
    memref.store %arg0, %alloca[%c1] : memref<3xi32>
    %0 = memref.load %cast[%c1] : memref<?xi32>
    memref.dealloc %cast : memref<?xi32>
    return %0 : i32
  }
}
