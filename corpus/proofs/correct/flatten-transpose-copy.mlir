// Two-dimensional accesses become linear ones.
// after.mlir is the output of MLIR 22 for: builtin.module(flatten-memref)

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<2x3xi32>, %out: memref<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %r = %c0 to %c2 step %c1 {
    scf.for %c = %c0 to %c3 step %c1 {
      %v = memref.load %in[%r, %c] : memref<2x3xi32>
      memref.store %v, %out[%c, %r] : memref<3x2xi32>
    }
  }
  return
}

// -----

#map = affine_map<()[s0, s1] -> (s0 * 3 + s1)>
#map1 = affine_map<()[s0, s1] -> (s0 * 2 + s1)>
module {
  func.func @kernel(%arg0: memref<2x3xi32>, %arg1: memref<3x2xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    scf.for %arg2 = %c0 to %c2 step %c1 {
      scf.for %arg3 = %c0 to %c3 step %c1 {
        %0 = affine.apply #map()[%arg2, %arg3]
        %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [6], strides: [1] : memref<2x3xi32> to memref<6xi32, strided<[1]>>
        %1 = memref.load %reinterpret_cast[%0] : memref<6xi32, strided<[1]>>
        %2 = affine.apply #map1()[%arg3, %arg2]
        %reinterpret_cast_0 = memref.reinterpret_cast %arg1 to offset: [0], sizes: [6], strides: [1] : memref<3x2xi32> to memref<6xi32, strided<[1]>>
        memref.store %1, %reinterpret_cast_0[%2] : memref<6xi32, strided<[1]>>
      }
    }
    return
  }
}
