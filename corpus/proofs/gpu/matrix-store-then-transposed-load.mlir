// Other lanes load the cells than stored them.

// EXPECT: refuted (race)

func.func @k(%arg0: memref<16x16xi32> {llvm.noalias}, %arg1: i1) attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1_i32 = arith.constant 1 : i32
  %thread_id_x = gpu.thread_id  x
  %0 = arith.cmpi eq, %thread_id_x, %c0 : index
  %1 = arith.cmpi eq, %thread_id_x, %c5 : index
  %alloc = memref.alloc() : memref<16x16xi32, #gpu.address_space<workgroup>>
  %2 = gpu.subgroup_mma_constant_matrix %c1_i32 : !gpu.mma_matrix<16x16xi32, "COp">
  gpu.subgroup_mma_store_matrix %2, %alloc[%c0, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xi32, "COp">, memref<16x16xi32, #gpu.address_space<workgroup>>
  %3 = gpu.subgroup_mma_load_matrix %alloc[%c0, %c0] {leadDimension = 16 : index, transpose} : memref<16x16xi32, #gpu.address_space<workgroup>> -> !gpu.mma_matrix<16x16xi32, "COp">
  gpu.subgroup_mma_store_matrix %3, %arg0[%c0, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xi32, "COp">, memref<16x16xi32>
  return
}
