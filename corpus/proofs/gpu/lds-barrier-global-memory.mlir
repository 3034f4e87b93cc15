// amdgpu.lds_barrier does not order global memory.

// EXPECT: refuted (race)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  memref.store %x, %out[%t] : memref<4xi32>
  gpu.barrier
  %peer = arith.subi %c3, %t : index
  %y = memref.load %out[%peer] : memref<4xi32>
  memref.store %y, %in[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  memref.store %x, %out[%t] : memref<4xi32>
  amdgpu.lds_barrier
  %peer = arith.subi %c3, %t : index
  %y = memref.load %out[%peer] : memref<4xi32>
  memref.store %y, %in[%t] : memref<4xi32>
  return
}
