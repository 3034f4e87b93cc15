// Turns vector copies to workgroup memory into asynchronous ones.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.nvgpu.create_async_groups %functions {bypass_l1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
