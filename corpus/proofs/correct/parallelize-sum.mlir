// A wrapping integer sum becomes a parallel reduction.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize{parallel-reductions}))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<6xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 6 iter_args(%acc = %x) -> i32 {
    %v = affine.load %in[%i] : memref<6xi32>
    %s = arith.addi %acc, %v : i32
    affine.yield %s : i32
  }
  return %r : i32
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: i32) -> i32 {
    %0 = affine.parallel (%arg2) = (0) to (6) reduce ("addi") -> (i32) {
      %2 = affine.load %arg0[%arg2] : memref<6xi32>
      affine.yield %2 : i32
    }
    %1 = arith.addi %arg1, %0 : i32
    return %1 : i32
  }
}
