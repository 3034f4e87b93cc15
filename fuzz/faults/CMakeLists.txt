memproof_library(MemproofFaults MLIR LINK MemproofPasses MemproofDriver SOURCES
  ArenaFaults.cpp
  Faults.cpp
  LoweringFaults.cpp
  TokenFaults.cpp)
