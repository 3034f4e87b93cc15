// The second factor is loaded as its transpose.

// EXPECT: refuted (value)

func.func @k(%A: memref<16x16xi8> {llvm.noalias}, %B: memref<16x16xi8> {llvm.noalias}, %C: memref<16x16xi32> {llvm.noalias}) {
  linalg.matmul ins(%A, %B : memref<16x16xi8>, memref<16x16xi8>) outs(%C : memref<16x16xi32>)
  return
}

// -----

!a = !gpu.mma_matrix<16x16xsi8, "AOp">
!b = !gpu.mma_matrix<16x16xsi8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
func.func @k(%A: memref<16x16xi8> {llvm.noalias}, %B: memref<16x16xi8> {llvm.noalias}, %C: memref<16x16xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %a = gpu.subgroup_mma_load_matrix %A[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi8> -> !a
  %b = gpu.subgroup_mma_load_matrix %B[%c0, %c0] {leadDimension = 16 : index, transpose} : memref<16x16xi8> -> !b
  %c = gpu.subgroup_mma_load_matrix %C[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xi32> -> !c
  %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
  gpu.subgroup_mma_store_matrix %d, %C[%c0, %c0] {leadDimension = 16 : index} : !c, memref<16x16xi32>
  return
}
