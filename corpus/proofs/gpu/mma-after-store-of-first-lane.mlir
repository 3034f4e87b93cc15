// Any lane may load any cell of a matrix, so even a store of the first needs a
// barrier.

// EXPECT: refuted (race)

!a = !gpu.mma_matrix<16x16xsi8, "AOp">
!b = !gpu.mma_matrix<16x16xsi8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
func.func @k(%A: memref<16x16xi8> {llvm.noalias}, %B: memref<16x16xi8> {llvm.noalias}, %C: memref<16x16xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  %t = gpu.thread_id x
  %first = arith.cmpi eq, %t, %c0 : index
  scf.if %first {
    memref.store %i0, %C[%c3, %c3] : memref<16x16xi32>
  }
  gpu.barrier
  %a = gpu.subgroup_mma_load_matrix %A[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi8> -> !a
  %b = gpu.subgroup_mma_load_matrix %B[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi8> -> !b
  %c = gpu.subgroup_mma_load_matrix %C[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi32> -> !c
  %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
  gpu.subgroup_mma_store_matrix %d, %C[%c0, %c0] {leadDimension = 16 : index} : !c, memref<16x16xi32>
  return
}

// -----

!a = !gpu.mma_matrix<16x16xsi8, "AOp">
!b = !gpu.mma_matrix<16x16xsi8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
func.func @k(%A: memref<16x16xi8> {llvm.noalias}, %B: memref<16x16xi8> {llvm.noalias}, %C: memref<16x16xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  %t = gpu.thread_id x
  %first = arith.cmpi eq, %t, %c0 : index
  scf.if %first {
    memref.store %i0, %C[%c3, %c3] : memref<16x16xi32>
  }
  %a = gpu.subgroup_mma_load_matrix %A[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi8> -> !a
  %b = gpu.subgroup_mma_load_matrix %B[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi8> -> !b
  %c = gpu.subgroup_mma_load_matrix %C[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi32> -> !c
  %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
  gpu.subgroup_mma_store_matrix %d, %C[%c0, %c0] {leadDimension = 16 : index} : !c, memref<16x16xi32>
  return
}
