// The attributions of a launched kernel come after its arguments, and have no attributes.
// PIPELINE: cse
// EXPECT: proved

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @g(%A: memref<8xi32> {llvm.noalias})
        workgroup(%w: memref<4xi32, 3>, %x: memref<4xi32, 3>) kernel {
      gpu.return
    }
  }
  func.func @k(%A: memref<8xi32>) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @m::@g blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%A : memref<8xi32>)
    return
  }
}
