memproof_library(MemproofFaults MLIR LINK MemproofPasses MemproofDriver SOURCES
  AliasFaults.cpp
  ArenaFaults.cpp
  Faults.cpp
  LoweringFaults.cpp
  PromotionFaults.cpp
  ScalarFaults.cpp
  TokenFaults.cpp)
