memproof_library(MemproofFaults MLIR LINK MemproofPasses MemproofPipeline SOURCES
  AliasFaults.cpp
  ArenaFaults.cpp
  AsyncFaults.cpp
  Faults.cpp
  LoweringFaults.cpp
  PromotionFaults.cpp
  ScalarFaults.cpp
  TokenFaults.cpp)
