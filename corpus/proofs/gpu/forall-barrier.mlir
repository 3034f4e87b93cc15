// The iterations of a forall that is mapped to threads meet at a barrier.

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

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c3 = arith.constant 3 : index
  %stage = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
  scf.forall (%t) in (4) {
    %x = memref.load %in[%t] : memref<4xi32>
    memref.store %x, %stage[%t] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %peer = arith.subi %c3, %t : index
    %y = memref.load %stage[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %y, %out[%t] : memref<4xi32>
  } {mapping = [#gpu.thread<x>]}
  return
}
