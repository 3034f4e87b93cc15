// An allocation that is not captured is taken to have no other name, though `arith.select`
// and `reinterpret_cast` give it one.
// Reduced from: memproof gen --alias=none --profile barriers --seed 64

// PIPELINE: gpu-eliminate-barriers
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}, %arg1: memref<2xi32> {llvm.noalias}, %arg2: i1) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<2xi32>
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c2, %arg13 = %c1, %arg14 = %c1) {
      memref.store %c0_i32, %alloc[%arg6] : memref<2xi32>
      gpu.barrier
      %0 = arith.select %arg2, %alloc, %arg0 : memref<2xi32>
      %1 = memref.load %0[%c0] : memref<2xi32>
      memref.store %1, %arg1[%arg6] : memref<2xi32>
      gpu.terminator
    }
    return
  }
}
