// Only some inputs keep a lane from the shuffle.

// EXPECT: refuted (divergence)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %i123456 = arith.constant 123456 : i32
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %rare = arith.cmpi ne, %x, %i123456 : i32
  %y = scf.if %rare -> i32 {
    %z, %valid = gpu.shuffle xor %x, %i1, %i4 : i32
    scf.yield %z : i32
  } else {
    scf.yield %x : i32
  }
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
