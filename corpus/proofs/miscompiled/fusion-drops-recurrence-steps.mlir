// Only the recurrence steps the consumer reads directly are kept, so their
// predecessors are never computed.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion{mode=producer maximal}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<9xi32>, %out: memref<3xi32>, %x: i32) {
  %run = memref.alloc() : memref<10xi32>
  affine.store %x, %run[0] : memref<10xi32>
  affine.for %i = 1 to 10 {
    %p = affine.load %run[%i - 1] : memref<10xi32>
    %v = affine.load %in[%i - 1] : memref<9xi32>
    %s = arith.subi %p, %v : i32
    affine.store %s, %run[%i] : memref<10xi32>
  }
  affine.for %k = 1 to 4 {
    %v = affine.load %run[3 * %k] : memref<10xi32>
    affine.store %v, %out[%k - 1] : memref<3xi32>
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0 * 3)>
module {
  func.func @kernel(%arg0: memref<9xi32>, %arg1: memref<3xi32>, %arg2: i32) {
    %alloc = memref.alloc() : memref<10xi32>
    affine.store %arg2, %alloc[0] : memref<10xi32>
    affine.for %arg3 = 1 to 4 {
      %0 = affine.apply #map(%arg3)
      %1 = affine.load %alloc[%0 - 1] : memref<10xi32>
      %2 = affine.load %arg0[%0 - 1] : memref<9xi32>
      %3 = arith.subi %1, %2 : i32
      affine.store %3, %alloc[%0] : memref<10xi32>
      %4 = affine.load %alloc[%arg3 * 3] : memref<10xi32>
      affine.store %4, %arg1[%arg3 - 1] : memref<3xi32>
    }
    return
  }
}
