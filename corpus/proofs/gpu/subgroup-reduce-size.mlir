// Five shuffles sum a subgroup only if it has 32 lanes.

// EXPECT: proved
// EXPECT: refuted (value) with --subgroup-size=64

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %y = gpu.subgroup_reduce add %x uniform : (i32) -> i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}

// -----

func.func @k(%in: memref<64xi32> {llvm.noalias}, %out: memref<64xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 64, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i4 = arith.constant 4 : i32
  %i8 = arith.constant 8 : i32
  %i16 = arith.constant 16 : i32
  %i32 = arith.constant 32 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<64xi32>
  %o0, %v0 = gpu.shuffle xor %x, %i1, %i32 : i32
  %s0 = arith.addi %x, %o0 : i32
  %o1, %v1 = gpu.shuffle xor %s0, %i2, %i32 : i32
  %s1 = arith.addi %s0, %o1 : i32
  %o2, %v2 = gpu.shuffle xor %s1, %i4, %i32 : i32
  %s2 = arith.addi %s1, %o2 : i32
  %o3, %v3 = gpu.shuffle xor %s2, %i8, %i32 : i32
  %s3 = arith.addi %s2, %o3 : i32
  %o4, %v4 = gpu.shuffle xor %s3, %i16, %i32 : i32
  %y = arith.addi %s3, %o4 : i32
  memref.store %y, %out[%t] : memref<64xi32>
  return
}
