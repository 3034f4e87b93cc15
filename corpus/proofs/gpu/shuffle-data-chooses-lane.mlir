// The lane that a shuffle reads may depend on data.

// EXPECT: proved

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i3 = arith.constant 3 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %l = arith.andi %x, %i3 : i32
  %at = arith.index_cast %l : i32 to index
  %y = memref.load %in[%at] : memref<4xi32>
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i3 = arith.constant 3 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %l = arith.andi %x, %i3 : i32
  %y, %valid = gpu.shuffle idx %x, %l, %i4 : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
