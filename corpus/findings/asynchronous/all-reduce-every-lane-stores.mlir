// One lane for each subgroup stores the total, though only the first is sure to have it. With
// three subgroups, lane 1 lacks the sum of the third.

// PIPELINE: transform-interpreter
// EXPECT: refuted (race)
// EXPECT: refuted (race) with --races=allow-same-value

gpu.module @device {
  gpu.func @kernel(%cells: memref<96xi32>) kernel
      attributes {known_block_size = array<i32: 96, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %t = gpu.thread_id x
    %x = memref.load %cells[%t] : memref<96xi32>
    %sum = gpu.all_reduce add %x uniform {} : (i32) -> i32
    memref.store %sum, %cells[%t] : memref<96xi32>
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["gpu.module"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.gpu.gpu_rewrite_patterns
    } : !transform.any_op
    transform.yield
  }
}
