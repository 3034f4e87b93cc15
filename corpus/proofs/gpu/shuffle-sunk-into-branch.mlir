// A shuffle needs all the lanes of its width.

// EXPECT: refuted (divergence)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c2 = arith.constant 2 : index
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %z, %valid = gpu.shuffle idx %x, %i1, %i4 : i32
  %low = arith.cmpi slt, %t, %c2 : index
  %y = arith.select %low, %z, %x : i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c2 = arith.constant 2 : index
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %low = arith.cmpi slt, %t, %c2 : index
  %y = scf.if %low -> i32 {
    %z, %valid = gpu.shuffle idx %x, %i1, %i4 : i32
    scf.yield %z : i32
  } else {
    scf.yield %x : i32
  }
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
