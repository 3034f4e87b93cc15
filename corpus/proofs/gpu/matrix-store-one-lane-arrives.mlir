// One lane's arrival covers only that lane's part of a matrix, which is open.

// EXPECT: unknown

func.func @k(%arg0: memref<16x16xi32> {llvm.noalias}, %arg1: i1) attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %c15 = arith.constant 15 : index
  %c5 = arith.constant 5 : index
  %c1_i32 = arith.constant 1 : i32
  %thread_id_x = gpu.thread_id  x
  %0 = arith.cmpi eq, %thread_id_x, %c0 : index
  %1 = arith.cmpi eq, %thread_id_x, %c5 : index
  %alloc = memref.alloc() : memref<16x16xi32, #gpu.address_space<workgroup>>
  %2 = gpu.subgroup_mma_constant_matrix %c1_i32 : !gpu.mma_matrix<16x16xi32, "COp">
  %false = arith.constant false
  %3 = nvgpu.mbarrier.create -> <memorySpace = #gpu.address_space<workgroup>>
  nvgpu.mbarrier.init %3[%c0], %c1, predicate = %0 : <memorySpace = #gpu.address_space<workgroup>>
  gpu.barrier
  gpu.subgroup_mma_store_matrix %2, %alloc[%c0, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xi32, "COp">, memref<16x16xi32, #gpu.address_space<workgroup>>
  scf.if %0 {
    %4 = nvgpu.mbarrier.arrive %3[%c0] : <memorySpace = #gpu.address_space<workgroup>> -> !nvgpu.mbarrier.token
  }
  nvgpu.mbarrier.try_wait.parity %3[%c0], %false, %c100 : <memorySpace = #gpu.address_space<workgroup>>
  scf.if %1 {
    %4 = memref.load %alloc[%c15, %c15] : memref<16x16xi32, #gpu.address_space<workgroup>>
    memref.store %4, %arg0[%c0, %c0] : memref<16x16xi32>
  }
  return
}
