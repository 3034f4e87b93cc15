// The grid is capped at 1,024 blocks of 256 threads, and nothing strides over
// the rest.

// OPTIONS: --alias=none
// EXPECT: refuted
module {
  func.func @f(%arg0: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c256 = arith.constant 256 : index
    %c1_i32 = arith.constant 1 : i32
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.ceildivui %dim, %c256 : index
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %0, %arg8 = %c1, %arg9 = %c1) threads(%arg4, %arg5, %arg6) in (%arg10 = %c256, %arg11 = %c1, %arg12 = %c1) {
      %global_id_x = gpu.global_id  x
      %1 = arith.cmpi ult, %global_id_x, %dim : index
      scf.if %1 {
        memref.store %c1_i32, %arg0[%global_id_x] : memref<?xi32>
      }
      gpu.terminator
    }
    return
  }
}

// -----
module {
  func.func @f(%arg0: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c1024 = arith.constant 1024 : index
    %c256 = arith.constant 256 : index
    %c1_i32 = arith.constant 1 : i32
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.ceildivui %dim, %c256 : index
    %1 = arith.minui %0, %c1024 : index
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %1, %arg8 = %c1, %arg9 = %c1) threads(%arg4, %arg5, %arg6) in (%arg10 = %c256, %arg11 = %c1, %arg12 = %c1) {
      %global_id_x = gpu.global_id  x
      %2 = arith.cmpi ult, %global_id_x, %dim : index
      scf.if %2 {
        memref.store %c1_i32, %arg0[%global_id_x] : memref<?xi32>
      }
      gpu.terminator
    }
    return
  }
}

