// The kernel is launched with poison that it never uses, and so must not branch on.
// PIPELINE: promote-to-shared
// EXPECT: proved

module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @g(%A: memref<8xi32> {llvm.noalias}, %O: memref<4xi32> {llvm.noalias}, %n: index, %c: i1)
        kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      %t = gpu.thread_id x
      scf.if %c {
        %v = memref.load %A[%n] : memref<8xi32>
        memref.store %v, %O[%t] : memref<4xi32>
      }
      gpu.return
    }
  }
  func.func @k(%A: memref<8xi32> {llvm.noalias}, %O: memref<4xi32> {llvm.noalias}) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %never = arith.constant false
    %p = ub.poison : index
    gpu.launch_func @m::@g blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%A : memref<8xi32>, %O : memref<4xi32>, %p : index, %never : i1)
    return
  }
}
