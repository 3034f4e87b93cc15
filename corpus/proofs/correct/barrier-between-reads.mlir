// The second barrier goes: only reads of stage follow the first, and each
// thread writes its own cell of out.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(gpu-eliminate-barriers))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%out: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %stage = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %peer = arith.subi %c3, %tx : index
    %v = arith.index_cast %tx : index to i32
    memref.store %v, %stage[%tx] : memref<4xi32>
    gpu.barrier
    %a = memref.load %stage[%peer] : memref<4xi32>
    gpu.barrier
    %b = memref.load %stage[%tx] : memref<4xi32>
    %s = arith.subi %a, %b : i32
    memref.store %s, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>) {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %alloc = memref.alloc() : memref<4xi32>
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %c1, %arg8 = %c1, %arg9 = %c1) threads(%arg4, %arg5, %arg6) in (%arg10 = %c4, %arg11 = %c1, %arg12 = %c1) {
      %0 = arith.subi %c3, %arg4 : index
      %1 = arith.index_cast %arg4 : index to i32
      memref.store %1, %alloc[%arg4] : memref<4xi32>
      gpu.barrier
      %2 = memref.load %alloc[%0] : memref<4xi32>
      %3 = memref.load %alloc[%arg4] : memref<4xi32>
      %4 = arith.subi %2, %3 : i32
      memref.store %4, %arg0[%arg4] : memref<4xi32>
      gpu.terminator
    }
    return
  }
}
