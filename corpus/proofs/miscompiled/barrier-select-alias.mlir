// The only barrier is removed because a read through arith.select is taken not
// to alias the allocation written before it.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(gpu-eliminate-barriers))

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @kernel(%out: memref<4xi32>, %pick: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %stage = memref.alloc() : memref<4xi32>
  %spare = memref.alloc() : memref<4xi32>
  %alias = arith.select %pick, %stage, %spare : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %peer = arith.subi %c3, %tx : index
    %v = arith.index_cast %tx : index to i32
    memref.store %v, %stage[%tx] : memref<4xi32>
    gpu.barrier
    %w = memref.load %alias[%peer] : memref<4xi32>
    memref.store %w, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: i1) {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %alloc = memref.alloc() : memref<4xi32>
    %alloc_0 = memref.alloc() : memref<4xi32>
    %0 = arith.select %arg1, %alloc, %alloc_0 : memref<4xi32>
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c4, %arg12 = %c1, %arg13 = %c1) {
      %1 = arith.subi %c3, %arg5 : index
      %2 = arith.index_cast %arg5 : index to i32
      memref.store %2, %alloc[%arg5] : memref<4xi32>
      %3 = memref.load %0[%1] : memref<4xi32>
      memref.store %3, %arg0[%arg5] : memref<4xi32>
      gpu.terminator
    }
    return
  }
}
