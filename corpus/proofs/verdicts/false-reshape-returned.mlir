// Returning a view whose sizes do not fit is undefined, so the added assertion
// is right.

// EXPECT: proved with --alias=none

func.func @f(%m: memref<?xi32>, %n: index) -> memref<?x2xi32> {
  %r = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<?xi32> into memref<?x2xi32>
  return %r : memref<?x2xi32>
}

// -----

module {
  func.func @f(%arg0: memref<?xi32>, %arg1: index) -> memref<?x2xi32> {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %c2 = arith.constant 2 : index
    %0 = arith.remsi %dim, %c2 : index
    %c0_0 = arith.constant 0 : index
    %1 = arith.cmpi eq, %0, %c0_0 : index
    cf.assert %1, "ERROR: Runtime op verification failed\0A^ static result dims in reassoc group do not divide src dim evenly\0ALocation: loc(\22false-reshape-returned/before.mlir\22:2:8)"
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [%arg1, 2] : memref<?xi32> into memref<?x2xi32>
    return %expand_shape : memref<?x2xi32>
  }
}
