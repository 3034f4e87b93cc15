set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name Memproof)
add_public_tablegen_target(MemproofPassesGen)

memproof_library(MemproofPasses MLIR LINK MemproofIR SOURCES
  Passes.cpp
  analysis/AliasSets.cpp
  analysis/DistinctCells.cpp
  analysis/Footprints.cpp
  analysis/LinearIndex.cpp
  analysis/Timeline.cpp
  arena/Candidates.cpp
  arena/HotPlanner.cpp
  arena/MergeAllocs.cpp
  arena/Planner.cpp
  arena/Threads.cpp
  arena/TokenChains.cpp
  lowering/Cells.cpp
  lowering/CopyToSubview.cpp
  lowering/DeadBuffers.cpp
  lowering/Dependence.cpp
  lowering/IndexFacts.cpp
  lowering/Lowerable.cpp
  lowering/NeededLanes.cpp
  lowering/Snapshots.cpp
  lowering/TileBuilder.cpp
  lowering/TileToMemRef.cpp
  lowering/Writers.cpp
  support/Results.cpp
  tokens/BoxTree.cpp
  tokens/OrderingPlan.cpp
  tokens/ThreadTokens.cpp
  tokens/TokenGraph.cpp)
add_dependencies(MemproofPasses MemproofPassesGen)

add_subdirectory(cost)
add_subdirectory(scalar)
