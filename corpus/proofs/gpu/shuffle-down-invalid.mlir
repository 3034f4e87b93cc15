// The last lane has none above it, and uses the value all the same.

// EXPECT: refuted (value)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %z, %valid = gpu.shuffle down %x, %i1, %i4 : i32
  %y = arith.select %valid, %z, %x : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y, %valid = gpu.shuffle down %x, %i1, %i4 : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
