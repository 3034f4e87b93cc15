// The same race, with both buffers in gpu.dynamic_shared_memory.

// OPTIONS: --alias=none
// EXPECT: refuted (race)

module attributes {gpu.container_module} {
  func.func @convert_all(%in: memref<32xf32>, %out: memref<32xf16>) {
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %bytes = arith.constant 128 : i32
    gpu.launch_func @device::@convert blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1)
        dynamic_shared_memory_size %bytes args(%in : memref<32xf32>, %out : memref<32xf16>)
    return
  }
  gpu.module @device {
    gpu.func @convert(%in: memref<32xf32>, %out: memref<32xf16>) workgroup(%wide: memref<32xf32, #gpu.address_space<workgroup>>, %narrow: memref<32xf16, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %peer = arith.xori %t, %c1 : index
      %g = memref.load %in[%t] : memref<32xf32>
      memref.store %g, %wide[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      %w = memref.load %wide[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      %h = arith.truncf %w : f32 to f16
      memref.store %h, %narrow[%t] : memref<32xf16, #gpu.address_space<workgroup>>
      gpu.barrier
      %r = memref.load %narrow[%peer] : memref<32xf16, #gpu.address_space<workgroup>>
      memref.store %r, %out[%t] : memref<32xf16>
      gpu.return
    }
  }
}

// -----

module attributes {gpu.container_module} {
  func.func @convert_all(%in: memref<32xf32>, %out: memref<32xf16>) {
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %bytes = arith.constant 128 : i32
    gpu.launch_func @device::@convert blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1)
        dynamic_shared_memory_size %bytes args(%in : memref<32xf32>, %out : memref<32xf16>)
    return
  }
  gpu.module @device {
    gpu.func @convert(%in: memref<32xf32>, %out: memref<32xf16>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %peer = arith.xori %t, %c1 : index
      %pool = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %wide = memref.view %pool[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<32xf32, #gpu.address_space<workgroup>>
      %narrow = memref.view %pool[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<32xf16, #gpu.address_space<workgroup>>
      %g = memref.load %in[%t] : memref<32xf32>
      memref.store %g, %wide[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      %w = memref.load %wide[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      %h = arith.truncf %w : f32 to f16
      memref.store %h, %narrow[%t] : memref<32xf16, #gpu.address_space<workgroup>>
      gpu.barrier
      %r = memref.load %narrow[%peer] : memref<32xf16, #gpu.address_space<workgroup>>
      memref.store %r, %out[%t] : memref<32xf16>
      gpu.return
    }
  }
}
