// Without an epilogue, the last trip starts a copy of zeros, and nothing waits for it. The
// transform asks for room for that write, and there is; but it races with the next use of that
// room.

// PIPELINE: transform-interpreter
// EXPECT: refuted (race)

!shared = memref<3x2xi32, #gpu.address_space<workgroup>>

func.func @kernel(%in: memref<2x2xi32> {llvm.noalias}, %out: memref<2x2xi32> {llvm.noalias}, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%a : !shared) {
    scf.for %i = %c0 to %c2 step %c1 {
      %copy = nvgpu.device_async_copy %in[%i, %t], %a[%i, %t], 1 : memref<2x2xi32> to !shared
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group
    }
    memref.store %y, %a[%c2, %t] : !shared
    %x = memref.load %a[%c2, %t] : !shared
    memref.store %x, %out[%c0, %t] : memref<2x2xi32>
    gpu.terminator
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %op {depth = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
