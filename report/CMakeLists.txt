memproof_library(MemproofReport MLIR LINK MemproofReduce MemproofPasses SOURCES
  Attachments.cpp
  Buffers.cpp
  Cards.cpp
  Charts.cpp
  Evidence.cpp
  FindingPages.cpp
  Html.cpp
  Invocation.cpp
  Listings.cpp
  LiveEvidence.cpp
  Native.cpp
  ProofPages.cpp
  Race.cpp
  Reproducer.cpp
  SuitePage.cpp
  Tokens.cpp
  TritonFinding.cpp)
