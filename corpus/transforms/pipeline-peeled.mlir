// Pipelines each loop as deep as its `pipeline_depth` allows, with an epilogue.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loops1 = transform.structured.match attributes {pipeline_depth = 1} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %loops1 : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.sequence %one : !transform.any_op failures(suppress) {
      ^bb0(%op: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %op {depth = 1, peel_epilogue} : (!transform.any_op) -> !transform.any_op
      }
    }
    %loops2 = transform.structured.match attributes {pipeline_depth = 2} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %loops2 : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.sequence %one : !transform.any_op failures(suppress) {
      ^bb0(%op: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %op {depth = 2, peel_epilogue} : (!transform.any_op) -> !transform.any_op
      }
    }
    %loops3 = transform.structured.match attributes {pipeline_depth = 3} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %loops3 : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.sequence %one : !transform.any_op failures(suppress) {
      ^bb0(%op: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %op {depth = 3, peel_epilogue} : (!transform.any_op) -> !transform.any_op
      }
    }
    transform.yield
  }
}
