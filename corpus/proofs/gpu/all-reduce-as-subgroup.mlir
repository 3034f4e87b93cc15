// A subgroup is only part of the block.

// EXPECT: refuted (value)

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %y = gpu.all_reduce add %x uniform {} : (i32) -> i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}

// -----

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %y = gpu.subgroup_reduce add %x uniform : (i32) -> i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}
