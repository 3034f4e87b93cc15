// A strided view becomes a flat one with the layout moved into the index.
// after.mlir is the output of MLIR 22 for: builtin.module(normalize-memrefs)

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%buf: memref<12xi32>, %x: i32) {
  %win = memref.reinterpret_cast %buf to offset: [3], sizes: [2, 2], strides: [4, 1] : memref<12xi32> to memref<2x2xi32, strided<[4, 1], offset: 3>>
  affine.for %i = 0 to 2 {
    affine.store %x, %win[%i, 1] : memref<2x2xi32, strided<[4, 1], offset: 3>>
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (1)>
module {
  func.func @kernel(%arg0: memref<12xi32>, %arg1: i32) {
    %c1 = arith.constant 1 : index
    %c1_0 = arith.constant 1 : index
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [9], strides: [1] : memref<12xi32> to memref<9xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.apply #map(%arg2)
      %1 = affine.apply #map1(%arg2)
      affine.store %arg1, %reinterpret_cast[%arg2 * 4 + 4] : memref<9xi32>
    }
    return
  }
}
