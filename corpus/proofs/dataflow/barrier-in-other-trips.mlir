// All threads reach the barrier at one counter, but in different trips.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: refuted or unknown

func.func @k(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c10000000000 = arith.constant 10000000000 : index
  scf.for %arg2 = %c0 to %c10000000000 step %c1 {
    memref.store %cst, %alloca[] : memref<f32>
  }
  gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c4, %arg12 = %c1, %arg13 = %c1) {
    scf.for %arg14 = %arg5 to %c5 step %c1 {
      %0 = arith.cmpi eq, %arg14, %c4 : index
      scf.if %0 {
        gpu.barrier
      }
    }
    gpu.terminator
  }
  return
}
