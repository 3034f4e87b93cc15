// One barrier object says that the slot is full, and another that it is empty.

// EXPECT: proved

func.func @k(%in: memref<6xi32> {llvm.noalias}, %out: memref<6xi32> {llvm.noalias}) {
  memref.copy %in, %out : memref<6xi32> to memref<6xi32>
  return
}

// -----

!bars = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
func.func @k(%in: memref<6xi32> {llvm.noalias}, %out: memref<6xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 2, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c100 = arith.constant 100 : index
  %true = arith.constant true
  %false = arith.constant false
  %t = gpu.thread_id x
  %slot = memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
  %bars = nvgpu.mbarrier.create -> !bars
  nvgpu.mbarrier.init %bars[%t], %c1 : !bars
  gpu.barrier
  %producer = arith.cmpi eq, %t, %c0 : index
  %end = scf.for %k = %c0 to %c6 step %c1 iter_args(%parity = %false) -> i1 {
    %other = arith.xori %parity, %true : i1
    scf.if %producer {
      nvgpu.mbarrier.try_wait.parity %bars[%c1], %other, %c100 : !bars
      %x = memref.load %in[%k] : memref<6xi32>
      memref.store %x, %slot[] : memref<i32, #gpu.address_space<workgroup>>
      %full = nvgpu.mbarrier.arrive %bars[%c0] : !bars -> !nvgpu.mbarrier.token
    } else {
      nvgpu.mbarrier.try_wait.parity %bars[%c0], %parity, %c100 : !bars
      %y = memref.load %slot[] : memref<i32, #gpu.address_space<workgroup>>
      %empty = nvgpu.mbarrier.arrive %bars[%c1] : !bars -> !nvgpu.mbarrier.token
      memref.store %y, %out[%k] : memref<6xi32>
    }
    scf.yield %other : i1
  }
  return
}
