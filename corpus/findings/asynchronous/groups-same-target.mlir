// Two stores to the same cells become copies of one group, which land in any order.

// PIPELINE: transform-interpreter
// EXPECT: refuted (race)

!shared = memref<2xi32, #gpu.address_space<workgroup>>

func.func @kernel(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%tile : !shared) {
    %v = vector.load %in[%c0] : memref<4xi32>, vector<2xi32>
    vector.store %v, %tile[%c0] : !shared, vector<2xi32>
    %w = vector.load %in[%c2] : memref<4xi32>, vector<2xi32>
    vector.store %w, %tile[%c0] : !shared, vector<2xi32>
    %x = memref.load %tile[%c1] : !shared
    memref.store %x, %out[%c0] : memref<4xi32>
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
