memproof_library(MemproofReduce MLIR LINK MemproofDriver MemproofImport SOURCES
  ../findings/Signature.cpp
  Domain.cpp
  Editor.cpp
  Judge.cpp
  Reduce.cpp
  ReduceControl.cpp
  ReduceSizes.cpp
  ReduceValues.cpp
  Reducer.cpp
  Reduction.cpp
  Size.cpp)
