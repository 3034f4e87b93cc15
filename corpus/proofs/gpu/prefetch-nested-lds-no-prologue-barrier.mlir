// The same missing barrier, after gpu.barrier has become amdgpu.lds_barrier.

// OPTIONS: --alias=none
// EXPECT: refuted (race)

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @rows(%in: memref<2x3x32xf32>, %out: memref<32xf32>) workgroup(%stage: memref<32xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c31 = arith.constant 31 : index
      %zero = arith.constant 0.0 : f32
      %t = gpu.thread_id x
      %peer = arith.subi %c31, %t : index
      %total = scf.for %r = %c0 to %c2 step %c1 iter_args(%outer = %zero) -> (f32) {
        %row = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %outer) -> (f32) {
          %g = memref.load %in[%r, %k, %t] : memref<2x3x32xf32>
          gpu.barrier
          memref.store %g, %stage[%t] : memref<32xf32, #gpu.address_space<workgroup>>
          gpu.barrier
          %s = memref.load %stage[%peer] : memref<32xf32, #gpu.address_space<workgroup>>
          %n = arith.addf %acc, %s : f32
          scf.yield %n : f32
        }
        scf.yield %row : f32
      }
      memref.store %total, %out[%t] : memref<32xf32>
      gpu.return
    }
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @rows(%in: memref<2x3x32xf32>, %out: memref<32xf32>) workgroup(%stage: memref<32xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c31 = arith.constant 31 : index
      %zero = arith.constant 0.0 : f32
      %t = gpu.thread_id x
      %peer = arith.subi %c31, %t : index
      %total = scf.for %r = %c0 to %c2 step %c1 iter_args(%outer = %zero) -> (f32) {
        %first = memref.load %in[%r, %c0, %t] : memref<2x3x32xf32>
        memref.store %first, %stage[%t] : memref<32xf32, #gpu.address_space<workgroup>>
        %most = scf.for %k = %c1 to %c3 step %c1 iter_args(%acc = %outer) -> (f32) {
          %g = memref.load %in[%r, %k, %t] : memref<2x3x32xf32>
          amdgpu.lds_barrier
          %s = memref.load %stage[%peer] : memref<32xf32, #gpu.address_space<workgroup>>
          %n = arith.addf %acc, %s : f32
          amdgpu.lds_barrier
          memref.store %g, %stage[%t] : memref<32xf32, #gpu.address_space<workgroup>>
          scf.yield %n : f32
        }
        amdgpu.lds_barrier
        %last = memref.load %stage[%peer] : memref<32xf32, #gpu.address_space<workgroup>>
        %row = arith.addf %most, %last : f32
        scf.yield %row : f32
      }
      memref.store %total, %out[%t] : memref<32xf32>
      gpu.return
    }
  }
}
