// Lanes k and k ^ 3 trade values.

// EXPECT: proved

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %peer = arith.subi %c3, %t : index
  %x = memref.load %in[%peer] : memref<4xi32>
  memref.store %x, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i3 = arith.constant 3 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y, %valid = gpu.shuffle xor %x, %i3, %i4 : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
