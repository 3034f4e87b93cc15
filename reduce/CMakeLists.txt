memproof_library(MemproofReduce MLIR LINK MemproofFindings SOURCES
  Domain.cpp
  Editor.cpp
  Judge.cpp
  Pins.cpp
  Reduce.cpp
  ReduceControl.cpp
  ReduceSizes.cpp
  ReduceValues.cpp
  Reducer.cpp
  Reduction.cpp
  Script.cpp
  Size.cpp)
