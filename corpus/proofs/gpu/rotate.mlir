// A rotation by 2 of 4 lanes is an exchange.

// EXPECT: proved

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y, %valid = gpu.rotate %x, 2, 4 : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i2 = arith.constant 2 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y, %valid = gpu.shuffle xor %x, %i2, %i4 : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
