memproof_library(MemproofFindings MLIR LINK MemproofPipeline SOURCES
  Finding.cpp
  Ledger.cpp
  Replay.cpp
  Signature.cpp)
