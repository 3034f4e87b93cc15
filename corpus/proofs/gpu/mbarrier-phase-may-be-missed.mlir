// Two phases may complete before a thread waits, which then never goes on. The
// first schedule does not show that.

// EXPECT: unknown

!bar = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
func.func @k()
    attributes {gpu.known_block_size = array<i32: 2, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %false = arith.constant false
  %t = gpu.thread_id x
  %bar = nvgpu.mbarrier.create -> !bar
  nvgpu.mbarrier.init %bar[%c0], %c1 : !bar
  gpu.barrier
  %second = arith.cmpi eq, %t, %c1 : index
  scf.if %second {
    %a = nvgpu.mbarrier.arrive %bar[%c0] : !bar -> !nvgpu.mbarrier.token
    %b = nvgpu.mbarrier.arrive %bar[%c0] : !bar -> !nvgpu.mbarrier.token
    %c = nvgpu.mbarrier.arrive %bar[%c0] : !bar -> !nvgpu.mbarrier.token
  } else {
    nvgpu.mbarrier.try_wait.parity %bar[%c0], %false, %c100 : !bar
  }
  return
}
