// The dealloc is moved above a load made through memref.transpose: use after
// free.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(optimize-allocation-liveness))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%in: memref<3x5xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tmp = memref.alloc() : memref<3x5xi32>
  memref.copy %in, %tmp : memref<3x5xi32> to memref<3x5xi32>
  %t = memref.transpose %tmp (a, b) -> (b, a) : memref<3x5xi32> to memref<5x3xi32, strided<[1, 5]>>
  %r = memref.load %t[%c2, %c1] : memref<5x3xi32, strided<[1, 5]>>
  memref.dealloc %tmp : memref<3x5xi32>
  return %r : i32
}

// -----

module {
  func.func @kernel(%arg0: memref<3x5xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %alloc = memref.alloc() : memref<3x5xi32>
    memref.copy %arg0, %alloc : memref<3x5xi32> to memref<3x5xi32>
    %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<3x5xi32> to memref<5x3xi32, strided<[1, 5]>>
    memref.dealloc %alloc : memref<3x5xi32>
    %0 = memref.load %transpose[%c2, %c1] : memref<5x3xi32, strided<[1, 5]>>
    return %0 : i32
  }
}
