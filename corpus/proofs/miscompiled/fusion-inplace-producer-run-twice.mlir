// An in-place producer is kept and also recomputed in the narrower consumer,
// which therefore sees the addition applied twice.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%u: memref<3x5xi32>, %w: memref<3x5xi32>) {
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 5 {
      %a = affine.load %u[%r, %c] : memref<3x5xi32>
      %b = affine.load %w[%r, %c] : memref<3x5xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, %u[%r, %c] : memref<3x5xi32>
    }
  }
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 4 {
      %a = affine.load %u[%r, %c] : memref<3x5xi32>
      %b = affine.load %w[%r, %c] : memref<3x5xi32>
      %s = arith.xori %a, %b : i32
      affine.store %s, %w[%r, %c] : memref<3x5xi32>
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x5xi32>, %arg1: memref<3x5xi32>) {
    %alloc = memref.alloc() : memref<1x1xi32>
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 5 {
        %0 = affine.load %arg0[%arg2, %arg3] : memref<3x5xi32>
        %1 = affine.load %arg1[%arg2, %arg3] : memref<3x5xi32>
        %2 = arith.addi %0, %1 : i32
        affine.store %2, %arg0[%arg2, %arg3] : memref<3x5xi32>
      }
    }
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 4 {
        %0 = affine.load %arg0[%arg2, %arg3] : memref<3x5xi32>
        %1 = affine.load %arg1[%arg2, %arg3] : memref<3x5xi32>
        %2 = arith.addi %0, %1 : i32
        affine.store %2, %alloc[0, 0] : memref<1x1xi32>
        %3 = affine.load %alloc[0, 0] : memref<1x1xi32>
        %4 = affine.load %arg1[%arg2, %arg3] : memref<3x5xi32>
        %5 = arith.xori %3, %4 : i32
        affine.store %5, %arg1[%arg2, %arg3] : memref<3x5xi32>
      }
    }
    return
  }
}
