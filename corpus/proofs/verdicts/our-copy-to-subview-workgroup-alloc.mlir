// A workgroup allocation inside a launch is shared by its threads.

// PIPELINE: copy-to-subview
// EXPECT: proved

module {
  func.func @k() {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg0, %arg1, %arg2) in (%arg6 = %c1, %arg7 = %c1, %arg8 = %c1) threads(%arg3, %arg4, %arg5) in (%arg9 = %c2, %arg10 = %c1, %arg11 = %c1) {
      %alloc = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
      %alloca = memref.alloca() : memref<2xi32>
      memref.copy %alloc, %alloca : memref<2xi32, #gpu.address_space<workgroup>> to memref<2xi32>
      gpu.barrier
      %c0_i32 = arith.constant 0 : i32
      %0 = memref.load %alloca[%c0] : memref<2xi32>
      memref.store %c0_i32, %alloc[%arg3] : memref<2xi32, #gpu.address_space<workgroup>>
      gpu.terminator
    }
    return
  }
}
