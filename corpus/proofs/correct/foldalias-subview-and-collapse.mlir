// Accesses through a strided subview and a collapse become direct accesses.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(fold-memref-alias-ops))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%a: memref<4x6xi32>, %b: memref<3x4xi32>, %i: index, %j: index, %k: index) {
  %win = memref.subview %a[1, 1] [2, 3] [2, 2] : memref<4x6xi32> to memref<2x3xi32, strided<[12, 2], offset: 7>>
  %flat = memref.collapse_shape %b [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %v = memref.load %win[%i, %j] : memref<2x3xi32, strided<[12, 2], offset: 7>>
  memref.store %v, %flat[%k] : memref<12xi32>
  return
}

// -----

#map = affine_map<()[s0] -> (s0 * 2 + 1)>
module {
  func.func @kernel(%arg0: memref<4x6xi32>, %arg1: memref<3x4xi32>, %arg2: index, %arg3: index, %arg4: index) {
    %0 = affine.apply #map()[%arg2]
    %1 = affine.apply #map()[%arg3]
    %2 = memref.load %arg0[%0, %1] : memref<4x6xi32>
    %3:2 = affine.delinearize_index %arg4 into (3, 4) : index, index
    memref.store %2, %arg1[%3#0, %3#1] : memref<3x4xi32>
    return
  }
}
