// An access between the cells stops the dataflow. A partial run must not drop the barriers.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: proved

func.func @k(%arg0: memref<4xf32, strided<[2]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c10000000000 = arith.constant 10000000000 : index
  scf.for %arg1 = %c0 to %c10000000000 step %c1 {
    memref.store %cst_0, %alloca[] : memref<f32>
  }
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [7], strides: [1] : memref<4xf32, strided<[2]>> to memref<7xf32>
  gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %c1, %arg8 = %c1, %arg9 = %c1) threads(%arg4, %arg5, %arg6) in (%arg10 = %c4, %arg11 = %c1, %arg12 = %c1) workgroup(%arg13 : memref<4xindex, 3>) {
    memref.store %arg4, %arg13[%arg4] : memref<4xindex, 3>
    scf.for %arg14 = %c0 to %c2 step %c1 {
      gpu.barrier
    }
    %0 = arith.subi %c3, %arg4 : index
    %1 = memref.load %arg13[%0] : memref<4xindex, 3>
    memref.store %cst, %reinterpret_cast[%1] : memref<7xf32>
    gpu.terminator
  }
  return
}
