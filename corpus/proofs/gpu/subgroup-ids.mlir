// Subgroups are runs of threads.

// EXPECT: proved

func.func @k(%in: memref<40xi32> {llvm.noalias}, %out: memref<40xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 40, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<40xi32>
  %y = arith.index_cast %t : index to i32
  memref.store %y, %out[%t] : memref<40xi32>
  return
}

// -----

func.func @k(%in: memref<40xi32> {llvm.noalias}, %out: memref<40xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 40, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<40xi32>
  %lane = gpu.lane_id
  %id = gpu.subgroup_id : index
  %size = gpu.subgroup_size : index
  %base = arith.muli %id, %size : index
  %all = arith.addi %base, %lane : index
  %y = arith.index_cast %all : index to i32
  memref.store %y, %out[%t] : memref<40xi32>
  return
}
