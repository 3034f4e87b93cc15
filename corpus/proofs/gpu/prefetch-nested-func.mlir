// The correct prefetch, in a kernel that is a func.func with a known block
// size, as in IREE.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @rows(%in: memref<2x3x32xf32>, %out: memref<32xf32>)
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %stage = memref.alloc() : memref<32xf32, #gpu.address_space<workgroup>>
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
  return
}

// -----

func.func @rows(%in: memref<2x3x32xf32>, %out: memref<32xf32>)
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %stage = memref.alloc() : memref<32xf32, #gpu.address_space<workgroup>>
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
    gpu.barrier // the last trip of the outer loop may still read
    memref.store %first, %stage[%t] : memref<32xf32, #gpu.address_space<workgroup>>
    %most = scf.for %k = %c1 to %c3 step %c1 iter_args(%acc = %outer) -> (f32) {
      %g = memref.load %in[%r, %k, %t] : memref<2x3x32xf32>
      gpu.barrier
      %s = memref.load %stage[%peer] : memref<32xf32, #gpu.address_space<workgroup>>
      %n = arith.addf %acc, %s : f32
      gpu.barrier
      memref.store %g, %stage[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      scf.yield %n : f32
    }
    gpu.barrier
    %last = memref.load %stage[%peer] : memref<32xf32, #gpu.address_space<workgroup>>
    %row = arith.addf %most, %last : f32
    scf.yield %row : f32
  }
  memref.store %total, %out[%t] : memref<32xf32>
  return
}
