// A buffer handed to the next iteration through memref.transpose is not seen to
// escape, so consecutive iterations share it.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(buffer-loop-hoisting))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%seed: memref<1x1xi32>, %out: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.cast %seed : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%prev = %first) -> memref<1x1xi32, strided<[1, 1]>> {
    %cur = memref.alloc() : memref<1x1xi32>
    %v = memref.load %out[%i] : memref<3xi32>
    memref.store %v, %cur[%c0, %c0] : memref<1x1xi32>
    %p = memref.load %prev[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
    memref.store %p, %out[%i] : memref<3xi32>
    %t = memref.transpose %cur (a, b) -> (b, a) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
    scf.yield %t : memref<1x1xi32, strided<[1, 1]>>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<1x1xi32>, %arg1: memref<3xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %cast = memref.cast %arg0 : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
    %alloc = memref.alloc() : memref<1x1xi32>
    %0 = scf.for %arg2 = %c0 to %c3 step %c1 iter_args(%arg3 = %cast) -> (memref<1x1xi32, strided<[1, 1]>>) {
      %1 = memref.load %arg1[%arg2] : memref<3xi32>
      memref.store %1, %alloc[%c0, %c0] : memref<1x1xi32>
      %2 = memref.load %arg3[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
      memref.store %2, %arg1[%arg2] : memref<3xi32>
      %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
      scf.yield %transpose : memref<1x1xi32, strided<[1, 1]>>
    }
    return
  }
}
