// A wait for parity 1 passes at once in the first phase.

// EXPECT: refuted (race)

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

!bar = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
!stage = memref<4xi32, #gpu.address_space<workgroup>>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c100 = arith.constant 100 : index
  %true = arith.constant true
  %t = gpu.thread_id x
  %stage = memref.alloc() : !stage
  %bar = nvgpu.mbarrier.create -> !bar
  %first = arith.cmpi eq, %t, %c0 : index
  nvgpu.mbarrier.init %bar[%c0], %c4, predicate = %first : !bar
  gpu.barrier
  %x = memref.load %in[%t] : memref<4xi32>
  memref.store %x, %stage[%t] : !stage
  %token = nvgpu.mbarrier.arrive %bar[%c0] : !bar -> !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %bar[%c0], %true, %c100 : !bar
  %peer = arith.subi %c3, %t : index
  %y = memref.load %stage[%peer] : !stage
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
