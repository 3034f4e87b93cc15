// The order of a sum of floats is open.

// EXPECT: unknown
// EXPECT: proved with --fp=reassoc

func.func @k(%in: memref<32xf32> {llvm.noalias}, %out: memref<32xf32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<32xf32>
  %y = gpu.subgroup_reduce add %x cluster(size = 4) : (f32) -> f32
  memref.store %y, %out[%t] : memref<32xf32>
  return
}

// -----

func.func @k(%in: memref<32xf32> {llvm.noalias}, %out: memref<32xf32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 32, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i32 = arith.constant 32 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<32xf32>
  %o0, %v0 = gpu.shuffle xor %x, %i1, %i32 : f32
  %s0 = arith.addf %x, %o0 : f32
  %o1, %v1 = gpu.shuffle xor %s0, %i2, %i32 : f32
  %y = arith.addf %s0, %o1 : f32
  memref.store %y, %out[%t] : memref<32xf32>
  return
}
