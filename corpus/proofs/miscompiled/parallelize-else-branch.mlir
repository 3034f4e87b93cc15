// A recurrence in the else branch of affine.if is missed and the loop is made
// parallel.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize))

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @kernel(%run: memref<6xi32>) {
  affine.for %i = 0 to 6 {
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
    } else {
      %p = affine.load %run[%i - 1] : memref<6xi32>
      %v = affine.load %run[%i] : memref<6xi32>
      %s = arith.addi %p, %v : i32
      affine.store %s, %run[%i] : memref<6xi32>
    }
  }
  return
}

// -----

#set = affine_set<(d0) : (d0 == 0)>
module {
  func.func @kernel(%arg0: memref<6xi32>) {
    affine.parallel (%arg1) = (0) to (6) {
      affine.if #set(%arg1) {
      } else {
        %0 = affine.load %arg0[%arg1 - 1] : memref<6xi32>
        %1 = affine.load %arg0[%arg1] : memref<6xi32>
        %2 = arith.addi %0, %1 : i32
        affine.store %2, %arg0[%arg1] : memref<6xi32>
      }
    }
    return
  }
}
