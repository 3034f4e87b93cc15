set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name Memproof)
add_public_tablegen_target(MemproofPassesGen)

memproof_library(MemproofPasses MLIR LINK MemproofIR SOURCES
  Passes.cpp
  analysis/AliasSets.cpp
  analysis/Callers.cpp
  analysis/Cells.cpp
  analysis/DistinctCells.cpp
  analysis/Effects.cpp
  analysis/IndexFacts.cpp
  analysis/Progression.cpp
  analysis/Ranges.cpp
  analysis/Sharing.cpp
  analysis/TileCells.cpp
  analysis/Timeline.cpp
  analysis/Trips.cpp
  analysis/Views.cpp
  arena/Candidates.cpp
  arena/HotPlanner.cpp
  arena/MergeAllocs.cpp
  arena/Planner.cpp
  arena/Threads.cpp
  arena/TokenChains.cpp
  copies/CopyToSubview.cpp
  copies/DeadBuffers.cpp
  copies/Dependence.cpp
  copies/Snapshots.cpp
  copies/TensorViews.cpp
  copies/Writers.cpp
  cost/Boxes.cpp
  cost/Estimator.cpp
  cost/LiveValues.cpp
  cost/Values.cpp
  cost/Work.cpp
  lowering/Lowerable.cpp
  lowering/NeededLanes.cpp
  lowering/TileBuilder.cpp
  lowering/TileToMemRef.cpp
  promotion/Promote.cpp
  promotion/Scope.cpp
  promotion/Staging.cpp
  promotion/StripMine.cpp
  promotion/Surroundings.cpp
  promotion/Tile.cpp
  scalar/DeadCode.cpp
  scalar/Fold.cpp
  scalar/Hoist.cpp
  scalar/Levels.cpp
  scalar/Strength.cpp
  scalar/Subexpressions.cpp
  scalar/Unroll.cpp
  support/Functions.cpp
  support/Results.cpp
  tokens/BoxTree.cpp
  tokens/Chains.cpp
  tokens/Footprints.cpp
  tokens/OrderingPlan.cpp
  tokens/ThreadTokens.cpp
  tokens/TokenGraph.cpp)
add_dependencies(MemproofPasses MemproofPassesGen)

# Edges of the checker would reward kernels that are hard to check.
if(MEMPROOF_SANITIZE)
  target_compile_options(MemproofPasses PRIVATE
    -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
