// A tree reduction regroups the serial one.

// EXPECT: proved

module {
  func.func @k(%arg0: memref<16xi32>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg2 = %c0 to %c16 step %c1_0 iter_args(%arg3 = %c0_i32) -> (i32) {
      %1 = memref.load %arg0[%arg2] : memref<16xi32>
      %2 = arith.maxui %arg3, %1 : i32
      scf.yield %2 : i32
    }
    memref.store %0, %arg1[%c0] : memref<1xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<16xi32>, %arg1: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c5 = arith.constant 5 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1_0, %arg9 = %c1_0, %arg10 = %c1_0) threads(%arg5, %arg6, %arg7) in (%arg11 = %c16, %arg12 = %c1_0, %arg13 = %c1_0) workgroup(%arg14 : memref<16xi32, #gpu.address_space<workgroup>>) {
      %0 = memref.load %arg0[%arg5] : memref<16xi32>
      memref.store %0, %arg14[%arg5] : memref<16xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      scf.for %arg15 = %c1_0 to %c5 step %c1_0 {
        %2 = arith.shrui %c16, %arg15 : index
        %3 = arith.cmpi ult, %arg5, %2 : index
        scf.if %3 {
          %4 = arith.addi %arg5, %2 : index
          %5 = memref.load %arg14[%arg5] : memref<16xi32, #gpu.address_space<workgroup>>
          %6 = memref.load %arg14[%4] : memref<16xi32, #gpu.address_space<workgroup>>
          %7 = arith.maxui %5, %6 : i32
          memref.store %7, %arg14[%arg5] : memref<16xi32, #gpu.address_space<workgroup>>
        }
        gpu.barrier
      }
      %1 = arith.cmpi eq, %arg5, %c0 : index
      scf.if %1 {
        %2 = memref.load %arg14[%c0] : memref<16xi32, #gpu.address_space<workgroup>>
        memref.store %2, %arg1[%c0] : memref<1xi32>
      }
      gpu.terminator
    }
    return
  }
}
