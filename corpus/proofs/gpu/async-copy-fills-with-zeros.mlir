// The elements that it does not read become 0.

// EXPECT: proved

func.func @k(%in: memref<4xi32>, %out: memref<4xi32>)
    attributes {gpu.known_block_size = array<i32: 1, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %i0 = arith.constant 0 : i32
  memref.store %i0, %out[%c0] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32>, %out: memref<4xi32>)
    attributes {gpu.known_block_size = array<i32: 1, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %stage = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
  %copy = nvgpu.device_async_copy %in[%c2], %stage[%c0], 2, %c1 : memref<4xi32> to memref<2xi32, #gpu.address_space<workgroup>>
  %group = nvgpu.device_async_create_group %copy
  nvgpu.device_async_wait %group
  %y = memref.load %stage[%c1] : memref<2xi32, #gpu.address_space<workgroup>>
  memref.store %y, %out[%c0] : memref<4xi32>
  return
}
