memproof_library(MemproofReport MLIR LINK MemproofFindings MemproofPasses SOURCES
  Attachments.cpp
  Evidence.cpp
  Invocation.cpp
  Native.cpp
  Reproducer.cpp)
