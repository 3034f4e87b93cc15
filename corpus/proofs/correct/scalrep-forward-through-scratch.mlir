// A store is forwarded, a repeated load merged and the scratch buffer deleted.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-scalrep))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<6xi32>, %out: memref<6xi32>) {
  %tmp = memref.alloc() : memref<6xi32>
  affine.for %i = 0 to 6 {
    %v = affine.load %in[%i] : memref<6xi32>
    %d = arith.muli %v, %v : i32
    affine.store %d, %tmp[%i] : memref<6xi32>
    %w = affine.load %tmp[%i] : memref<6xi32>
    %u = affine.load %in[%i] : memref<6xi32>
    %s = arith.subi %w, %u : i32
    affine.store %s, %out[%i] : memref<6xi32>
  }
  memref.dealloc %tmp : memref<6xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: memref<6xi32>) {
    affine.for %arg2 = 0 to 6 {
      %0 = affine.load %arg0[%arg2] : memref<6xi32>
      %1 = arith.muli %0, %0 : i32
      %2 = arith.subi %1, %0 : i32
      affine.store %2, %arg1[%arg2] : memref<6xi32>
    }
    return
  }
}
