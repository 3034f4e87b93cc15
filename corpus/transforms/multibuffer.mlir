// Gives three buffers to each allocation. The caller vouches that no trip reads what another wrote.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %allocations = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.foreach %allocations : !transform.op<"memref.alloc"> {
    ^bb0(%one: !transform.op<"memref.alloc">):
      transform.sequence %one : !transform.op<"memref.alloc"> failures(suppress) {
      ^bb0(%op: !transform.op<"memref.alloc">):
        transform.memref.multibuffer %op {factor = 3, skip_analysis} : (!transform.op<"memref.alloc">) -> !transform.any_op
      }
    }
    transform.yield
  }
}
