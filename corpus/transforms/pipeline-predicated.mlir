// Pipelines each loop as deep as its `pipeline_depth` allows, with predicated copies. Only
// asynchronous ones can be predicated, so other kernels are left out.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %copies = transform.structured.match ops{["nvgpu.device_async_copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %launches = transform.get_parent_op %copies {op_name = "gpu.launch", deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.foreach %launches : !transform.any_op {
    ^bb0(%launch: !transform.any_op):
      %loops1 = transform.structured.match attributes {pipeline_depth = 1} in %launch : (!transform.any_op) -> !transform.any_op
      transform.sequence %loops1 : !transform.any_op failures(suppress) {
      ^bb0(%loops: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %loops {depth = 1} : (!transform.any_op) -> !transform.any_op
      }
      %loops2 = transform.structured.match attributes {pipeline_depth = 2} in %launch : (!transform.any_op) -> !transform.any_op
      transform.sequence %loops2 : !transform.any_op failures(suppress) {
      ^bb0(%loops: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %loops {depth = 2} : (!transform.any_op) -> !transform.any_op
      }
      %loops3 = transform.structured.match attributes {pipeline_depth = 3} in %launch : (!transform.any_op) -> !transform.any_op
      transform.sequence %loops3 : !transform.any_op failures(suppress) {
      ^bb0(%loops: !transform.any_op):
        transform.nvgpu.pipeline_shared_memory_copies failures(suppress) %loops {depth = 3} : (!transform.any_op) -> !transform.any_op
      }
    }
    transform.yield
  }
}
