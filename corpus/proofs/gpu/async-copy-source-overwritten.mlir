// The source of a copy in flight must not change.

// EXPECT: refuted (race)

!stage = memref<4xi32, #gpu.address_space<workgroup>>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  %t = gpu.thread_id x
  %stage = memref.alloc() : !stage
  %copy = nvgpu.device_async_copy %in[%t], %stage[%t], 1 : memref<4xi32> to !stage
  %group = nvgpu.device_async_create_group %copy
  nvgpu.device_async_wait %group
  memref.store %i0, %in[%t] : memref<4xi32>
  gpu.barrier
  %peer = arith.subi %c3, %t : index
  %y = memref.load %stage[%peer] : !stage
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

!stage = memref<4xi32, #gpu.address_space<workgroup>>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  %t = gpu.thread_id x
  %stage = memref.alloc() : !stage
  %copy = nvgpu.device_async_copy %in[%t], %stage[%t], 1 : memref<4xi32> to !stage
  %group = nvgpu.device_async_create_group %copy
  memref.store %i0, %in[%t] : memref<4xi32>
  nvgpu.device_async_wait %group
  gpu.barrier
  %peer = arith.subi %c3, %t : index
  %y = memref.load %stage[%peer] : !stage
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
