// The first lane stores to a tile that its subgroup then loads.

// EXPECT: refuted (race)

!a = !gpu.mma_matrix<16x16xsi8, "AOp">
!b = !gpu.mma_matrix<16x16xsi8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
func.func @k(%A: memref<1024x1024xi8> {llvm.noalias}, %B: memref<1024x1024xi8> {llvm.noalias}, %C: memref<1024x1024xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 2, 1>, gpu.known_grid_size = array<i32: 64, 32, 1>} {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %n = arith.constant 1024 : index
  %bx = gpu.block_id x
  %y = gpu.global_id y
  %i = arith.muli %y, %c16 : index
  %j = arith.muli %bx, %c16 : index
  %first = arith.constant 0 : i32
  %x = gpu.thread_id x
  %lead = arith.cmpi eq, %x, %c0 : index
  scf.if %lead {
    memref.store %first, %C[%i, %j] : memref<1024x1024xi32>
  }
  %c = gpu.subgroup_mma_load_matrix %C[%i, %j] {leadDimension = 1024 : index} : memref<1024x1024xi32> -> !c
  %sum = scf.for %k = %c0 to %n step %c16 iter_args(%acc = %c) -> !c {
    %a = gpu.subgroup_mma_load_matrix %A[%i, %k] {leadDimension = 1024 : index} : memref<1024x1024xi8> -> !a
    %b = gpu.subgroup_mma_load_matrix %B[%k, %j] {leadDimension = 1024 : index} : memref<1024x1024xi8> -> !b
    %d = gpu.subgroup_mma_compute %a, %b, %acc : !a, !b -> !c
    scf.yield %d : !c
  }
  gpu.subgroup_mma_store_matrix %sum, %C[%i, %j] {leadDimension = 1024 : index} : !c, memref<1024x1024xi32>
  return
}
