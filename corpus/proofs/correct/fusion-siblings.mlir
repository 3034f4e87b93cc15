// Two loops reading the same input become one.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion{mode=sibling}))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<5xi32>, %sq: memref<5xi32>, %dbl: memref<5xi32>) {
  affine.for %i = 0 to 5 {
    %v = affine.load %in[%i] : memref<5xi32>
    %w = arith.muli %v, %v : i32
    affine.store %w, %sq[%i] : memref<5xi32>
  }
  affine.for %i = 0 to 5 {
    %v = affine.load %in[%i] : memref<5xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %dbl[%i] : memref<5xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<5xi32>, %arg1: memref<5xi32>, %arg2: memref<5xi32>) {
    affine.for %arg3 = 0 to 5 {
      %0 = affine.load %arg0[%arg3] : memref<5xi32>
      %1 = arith.muli %0, %0 : i32
      affine.store %1, %arg1[%arg3] : memref<5xi32>
      %2 = affine.load %arg0[%arg3] : memref<5xi32>
      %3 = arith.addi %2, %2 : i32
      affine.store %3, %arg2[%arg3] : memref<5xi32>
    }
    return
  }
}
