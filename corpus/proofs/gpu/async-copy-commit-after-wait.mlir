// The next copy is committed only after the wait, so leaving one group in
// flight waits for nothing.

// OPTIONS: --alias=none
// EXPECT: refuted (race)

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @stream(%in: memref<4x32xf32>, %out: memref<32xf32>) workgroup(%ring: memref<2x32xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %c31 = arith.constant 31 : index
      %zero = arith.constant 0.0 : f32
      %t = gpu.thread_id x
      %peer = arith.subi %c31, %t : index
      %total = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %zero) -> (f32) {
        %g = memref.load %in[%k, %t] : memref<4x32xf32>
        memref.store %g, %ring[%c0, %t] : memref<2x32xf32, #gpu.address_space<workgroup>>
        gpu.barrier
        %s = memref.load %ring[%c0, %peer] : memref<2x32xf32, #gpu.address_space<workgroup>>
        gpu.barrier
        %n = arith.addf %acc, %s : f32
        scf.yield %n : f32
      }
      memref.store %total, %out[%t] : memref<32xf32>
      gpu.return
    }
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @stream(%in: memref<4x32xf32>, %out: memref<32xf32>) workgroup(%ring: memref<2x32xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %c31 = arith.constant 31 : index
      %zero = arith.constant 0.0 : f32
      %t = gpu.thread_id x
      %peer = arith.subi %c31, %t : index
      %copy0 = nvgpu.device_async_copy %in[%c0, %t], %ring[%c0, %t], 1 : memref<4x32xf32> to memref<2x32xf32, #gpu.address_space<workgroup>>
      %group0 = nvgpu.device_async_create_group %copy0
      %most:2 = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %zero, %pending = %group0) -> (f32, !nvgpu.device.async.token) {
        %next = arith.addi %k, %c1 : index
        %here = arith.remui %k, %c2 : index
        %there = arith.remui %next, %c2 : index
        %copy = nvgpu.device_async_copy %in[%next, %t], %ring[%there, %t], 1 : memref<4x32xf32> to memref<2x32xf32, #gpu.address_space<workgroup>>
        nvgpu.device_async_wait %pending {numGroups = 1 : i32}
        gpu.barrier
        %s = memref.load %ring[%here, %peer] : memref<2x32xf32, #gpu.address_space<workgroup>>
        gpu.barrier
        %n = arith.addf %acc, %s : f32
        %group = nvgpu.device_async_create_group %copy
        scf.yield %n, %group : f32, !nvgpu.device.async.token
      }
      nvgpu.device_async_wait %most#1
      gpu.barrier
      %last = memref.load %ring[%c1, %peer] : memref<2x32xf32, #gpu.address_space<workgroup>>
      %total = arith.addf %most#0, %last : f32
      memref.store %total, %out[%t] : memref<32xf32>
      gpu.return
    }
  }
}
