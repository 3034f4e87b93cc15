// The operand of `vector.create_mask` becomes `srcElements` as it is. The mask clamps it to its
// length, while a copy that reads more elements than it writes is undefined.

// PIPELINE: transform-interpreter
// EXPECT: refuted (undefined)

!shared = memref<2xf32, #gpu.address_space<workgroup>>

func.func @kernel(%in: memref<4xf32> {llvm.noalias}, %out: memref<4xf32> {llvm.noalias}, %left: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%tile : !shared) {
    %padding = arith.constant 0.0 : f32
    %mask = vector.create_mask %left : vector<2xi1>
    %v = vector.transfer_read %in[%c0], %padding, %mask {in_bounds = [true]} : memref<4xf32>, vector<2xf32>
    vector.store %v, %tile[%c0] : !shared, vector<2xf32>
    %x = memref.load %tile[%c1] : !shared
    memref.store %x, %out[%c0] : memref<4xf32>
    gpu.terminator
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.nvgpu.create_async_groups %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
