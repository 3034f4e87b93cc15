// A pointwise producer and consumer become one nest.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<3x4xi32>, %out: memref<3x4xi32>) {
  %tmp = memref.alloc() : memref<3x4xi32>
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 4 {
      %v = affine.load %in[%r, %c] : memref<3x4xi32>
      %d = arith.addi %v, %v : i32
      affine.store %d, %tmp[%r, %c] : memref<3x4xi32>
    }
  }
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 4 {
      %v = affine.load %tmp[%r, %c] : memref<3x4xi32>
      %w = arith.muli %v, %v : i32
      affine.store %w, %out[%r, %c] : memref<3x4xi32>
    }
  }
  memref.dealloc %tmp : memref<3x4xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x4xi32>, %arg1: memref<3x4xi32>) {
    %alloc = memref.alloc() : memref<3x4xi32>
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 4 {
        %0 = affine.load %arg0[%arg2, %arg3] : memref<3x4xi32>
        %1 = arith.addi %0, %0 : i32
        affine.store %1, %alloc[%arg2, %arg3] : memref<3x4xi32>
        %2 = affine.load %alloc[%arg2, %arg3] : memref<3x4xi32>
        %3 = arith.muli %2, %2 : i32
        affine.store %3, %arg1[%arg2, %arg3] : memref<3x4xi32>
      }
    }
    memref.dealloc %alloc : memref<3x4xi32>
    return
  }
}
