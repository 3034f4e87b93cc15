// No barrier follows the load of the total. In the next trip, the first lane stores to that cell
// while others may still load it.

// PIPELINE: transform-interpreter
// EXPECT: refuted (race)

gpu.module @device {
  gpu.func @kernel(%cells: memref<2xi32>) kernel
      attributes {known_block_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %t = gpu.thread_id x
    %x = memref.load %cells[%t] : memref<2xi32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    cf.br ^trip(%c0, %x : index, i32)
  ^trip(%i: index, %value: i32):
    %sum = gpu.all_reduce add %value uniform {} : (i32) -> i32
    %again = arith.cmpi eq, %i, %c0 : index
    cf.cond_br %again, ^trip(%c1, %sum : index, i32), ^done
  ^done:
    memref.store %sum, %cells[%t] : memref<2xi32>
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
