#include "oracle/import/upstream/Upstream.h"

using namespace memproof::oracle;

static void addDialects(Registry &registry) {
  registry.addDialect(
      "affine",
      {"condition", "disjoint", "dst_map", "isDataCache", "isWrite",
       "localityHint", "lowerBoundMap", "lowerBoundsGroups", "lowerBoundsMap",
       "map", "reductions", "src_map", "static_basis", "step", "steps",
       "tag_map", "upperBoundMap", "upperBoundsGroups", "upperBoundsMap"});
  registry.addDialect("amdgpu", {});
  registry.addDialect("arith", {"fastmath", "isExact", "overflowFlags",
                                "predicate", "roundingmode", "value"});
  registry.addDialect("bufferization",
                      {"memory_space", "read_only", "restrict", "writable"},
                      Trait::Bufferizes);
  registry.addDialect(
      "cf", {"branch_weights", "case_operand_segments", "case_values", "msg"});
  registry.addDialect("func",
                      {"arg_attrs", "callee", "function_type", "no_inline",
                       "res_attrs", "sym_name", "sym_visibility"});
  registry.addDialect("gpu", {"a_transpose",
                              "arg_attrs",
                              "b_transpose",
                              "cluster_size",
                              "cluster_stride",
                              "dimension",
                              "function",
                              "function_type",
                              "hostShared",
                              "kernel",
                              "known_block_size",
                              "known_grid_size",
                              "leadDimension",
                              "mode",
                              "module",
                              "offset",
                              "op",
                              "opType",
                              "private_attrib_attrs",
                              "res_attrs",
                              "transpose",
                              "uniform",
                              "upper_bound",
                              "warp_size",
                              "width",
                              "workgroup_attrib_attrs"});
  registry.addDialect("index", {"pred", "value"});
  registry.addDialect(
      "linalg",
      {"cast", "dilations", "dim", "dimension", "dimensions", "doc",
       "indexing_maps", "inner_dims_pos", "iterator_types", "kind",
       "library_call", "outer_dims_perm", "permutation", "static_inner_tiles",
       "strides"},
      Trait::Bufferizes | Trait::IsStructured | Trait::MeasuresViews);
  registry.addDialect("math", {"fastmath"});
  registry.addDialect("memref",
                      {"alignment", "constant", "initial_value", "isDataCache",
                       "isWrite", "kind", "localityHint", "name", "nontemporal",
                       "permutation", "reassociation", "static_offsets",
                       "static_output_shape", "static_sizes", "static_strides",
                       "sym_name", "sym_visibility", "type"});
  registry.addDialect("nvgpu", {"bypassL1", "dstElements", "numGroups"});
  registry.addDialect("scf",
                      {"cases", "mapping", "no_inline", "staticLowerBound",
                       "staticStep", "staticUpperBound", "unsignedCmp"});
  registry.addDialect("tensor",
                      {"dim", "nofold", "reassociation", "static_high",
                       "static_low", "static_offsets", "static_output_shape",
                       "static_sizes", "static_strides"},
                      Trait::Bufferizes);
  registry.addDialect("ub", {"value"});
  registry.addDialect("vector",
                      {"alignment", "fastmath", "in_bounds", "inclusive",
                       "indexing_maps", "iterator_types", "kind", "mask",
                       "mask_dim_sizes", "nontemporal", "offsets",
                       "permutation", "permutation_map", "reduction_dim",
                       "reduction_dims", "sizes", "static_position", "strides"},
                      Trait::Bufferizes | Trait::IsStructured);
}

void memproof::oracle::addUpstreamFrontEnd(Registry &registry) {
  addDialects(registry);
  for (auto add : {addAddressOps,       addAffineOps,
                   addAsyncCopyOps,     addBarrierObjectOps,
                   addBufferizationOps, addConstantOps,
                   addControlOps,       addFloatOps,
                   addFunctionOps,      addGpuOps,
                   addIntegerOps,       addLinalgOps,
                   addMatrixOps,        addMemoryOps,
                   addParallelOps,      addSmallFloats,
                   addStreamOps,        addSubgroupOps,
                   addTensorOps,        addVectorMemoryOps,
                   addVectorOps,        addVectorReductionOps,
                   addViewOps})
    add(registry);
}
