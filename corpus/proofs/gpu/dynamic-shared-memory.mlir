// The launch has to give as many bytes as the kernel uses.

// EXPECT: proved with --shared-bytes=16
// EXPECT: refuted (undefined) with --shared-bytes=12
// EXPECT: unsupported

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

!stage = memref<4xi32, #gpu.address_space<workgroup>>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %pool = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  %stage = memref.view %pool[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to !stage
  %x = memref.load %in[%t] : memref<4xi32>
  memref.store %x, %stage[%t] : !stage
  gpu.barrier
  %peer = arith.subi %c3, %t : index
  %y = memref.load %stage[%peer] : !stage
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
