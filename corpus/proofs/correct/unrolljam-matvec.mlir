// Independent rows are jammed in pairs with one left over.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%m: memref<5x3xi32>, %v: memref<3xi32>, %out: memref<5xi32>) {
  affine.for %r = 0 to 5 {
    affine.for %c = 0 to 3 {
      %a = affine.load %m[%r, %c] : memref<5x3xi32>
      %b = affine.load %v[%c] : memref<3xi32>
      %o = affine.load %out[%r] : memref<5xi32>
      %p = arith.muli %a, %b : i32
      %s = arith.addi %o, %p : i32
      affine.store %s, %out[%r] : memref<5xi32>
    }
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @kernel(%arg0: memref<5x3xi32>, %arg1: memref<3xi32>, %arg2: memref<5xi32>) {
    %c4 = arith.constant 4 : index
    affine.for %arg3 = 0 to 4 step 2 {
      affine.for %arg4 = 0 to 3 {
        %0 = affine.load %arg0[%arg3, %arg4] : memref<5x3xi32>
        %1 = affine.load %arg1[%arg4] : memref<3xi32>
        %2 = affine.load %arg2[%arg3] : memref<5xi32>
        %3 = arith.muli %0, %1 : i32
        %4 = arith.addi %2, %3 : i32
        affine.store %4, %arg2[%arg3] : memref<5xi32>
        %5 = affine.apply #map(%arg3)
        %6 = affine.load %arg0[%5, %arg4] : memref<5x3xi32>
        %7 = affine.load %arg1[%arg4] : memref<3xi32>
        %8 = affine.load %arg2[%5] : memref<5xi32>
        %9 = arith.muli %6, %7 : i32
        %10 = arith.addi %8, %9 : i32
        affine.store %10, %arg2[%5] : memref<5xi32>
      }
    }
    affine.for %arg3 = 0 to 3 {
      %0 = affine.load %arg0[%c4, %arg3] : memref<5x3xi32>
      %1 = affine.load %arg1[%arg3] : memref<3xi32>
      %2 = affine.load %arg2[%c4] : memref<5xi32>
      %3 = arith.muli %0, %1 : i32
      %4 = arith.addi %2, %3 : i32
      affine.store %4, %arg2[%c4] : memref<5xi32>
    }
    return
  }
}
