// The only barrier is removed because a read through memref.reinterpret_cast is
// taken not to alias the allocation written before it.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(gpu-eliminate-barriers))

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @kernel(%out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %stage = memref.alloc() : memref<4xi32>
  %row = memref.reinterpret_cast %stage to offset: [0], sizes: [1, 4], strides: [4, 1] : memref<4xi32> to memref<1x4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %peer = arith.subi %c3, %tx : index
    %v = arith.index_cast %tx : index to i32
    memref.store %v, %stage[%tx] : memref<4xi32>
    gpu.barrier
    %w = memref.load %row[%c0, %peer] : memref<1x4xi32>
    memref.store %w, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %alloc = memref.alloc() : memref<4xi32>
    %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [1, 4], strides: [4, 1] : memref<4xi32> to memref<1x4xi32>
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %c1, %arg8 = %c1, %arg9 = %c1) threads(%arg4, %arg5, %arg6) in (%arg10 = %c4, %arg11 = %c1, %arg12 = %c1) {
      %0 = arith.subi %c3, %arg4 : index
      %1 = arith.index_cast %arg4 : index to i32
      memref.store %1, %alloc[%arg4] : memref<4xi32>
      %2 = memref.load %reinterpret_cast[%c0, %0] : memref<1x4xi32>
      memref.store %2, %arg0[%arg4] : memref<4xi32>
      gpu.terminator
    }
    return
  }
}
