// A cluster of every other lane, in each of two subgroups.

// EXPECT: proved

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %y = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (i32) -> i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}

// -----

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i2 = arith.constant 2 : i32
  %i4 = arith.constant 4 : i32
  %i32 = arith.constant 32 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %o0, %v0 = gpu.shuffle xor %x, %i2, %i32 : i32
  %s0 = arith.addi %x, %o0 : i32
  %o1, %v1 = gpu.shuffle xor %s0, %i4, %i32 : i32
  %y = arith.addi %s0, %o1 : i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}
