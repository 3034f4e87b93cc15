// The producer is cut down to the columns the consumer visits (and repeated per
// row), then the original is deleted.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%u: memref<3x5xi32>, %w: memref<3x5xi32>) {
  affine.for %pass = 0 to 3 {
    affine.for %r = 1 to 3 {
      affine.for %c = 0 to 5 {
        %a = affine.load %u[%r, %c] : memref<3x5xi32>
        %b = affine.load %w[%r, %c] : memref<3x5xi32>
        %s = arith.addi %a, %b : i32
        affine.store %s, %u[%r, %c] : memref<3x5xi32>
      }
    }
    affine.for %r = 0 to 2 {
      affine.for %c = 0 to 3 {
        %a = affine.load %u[%r + 1, %c] : memref<3x5xi32>
        %b = affine.load %u[%r, %c] : memref<3x5xi32>
        %s = arith.xori %a, %b : i32
        affine.store %s, %w[%r, %c] : memref<3x5xi32>
      }
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x5xi32>, %arg1: memref<3x5xi32>) {
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 2 {
        affine.for %arg4 = 0 to 3 {
          affine.for %arg5 = 1 to 3 {
            %3 = affine.load %arg0[%arg5, %arg4] : memref<3x5xi32>
            %4 = affine.load %arg1[%arg5, %arg4] : memref<3x5xi32>
            %5 = arith.addi %3, %4 : i32
            affine.store %5, %arg0[%arg5, %arg4] : memref<3x5xi32>
          }
          %0 = affine.load %arg0[%arg3 + 1, %arg4] : memref<3x5xi32>
          %1 = affine.load %arg0[%arg3, %arg4] : memref<3x5xi32>
          %2 = arith.xori %0, %1 : i32
          affine.store %2, %arg1[%arg3, %arg4] : memref<3x5xi32>
        }
      }
    }
    return
  }
}
