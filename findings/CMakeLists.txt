memproof_library(MemproofFindings MLIR LINK MemproofPipeline SOURCES
  Finding.cpp
  Known.cpp
  Ledger.cpp
  Replay.cpp
  Signature.cpp
  Traits.cpp)
