// Every barrier that some copy follows moves to the first stage, even one that stands between a
// wait and the reads. Each trip has cells of its own, as the transform asks.

// PIPELINE: transform-interpreter
// EXPECT: refuted (race)

!shared = memref<2x2xi32, #gpu.address_space<workgroup>>

func.func @kernel(%in: memref<2x2xi32> {llvm.noalias}, %out: memref<2x2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%a : !shared, %b : !shared) {
    %peer = arith.subi %c1, %t : index
    scf.for %i = %c0 to %c2 step %c1 {
      %copy0 = nvgpu.device_async_copy %in[%i, %t], %a[%i, %t], 1 : memref<2x2xi32> to !shared
      %group0 = nvgpu.device_async_create_group %copy0
      nvgpu.device_async_wait %group0
      gpu.barrier
      %x = memref.load %a[%i, %peer] : !shared
      %copy1 = nvgpu.device_async_copy %in[%i, %t], %b[%i, %t], 1 : memref<2x2xi32> to !shared
      %group1 = nvgpu.device_async_create_group %copy1
      nvgpu.device_async_wait %group1
      memref.store %x, %out[%i, %t] : memref<2x2xi32>
    }
    gpu.terminator
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %op {depth = 1, peel_epilogue} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
