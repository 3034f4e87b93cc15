add_subdirectory(faults)
add_subdirectory(generator)
add_subdirectory(reduce)
add_subdirectory(report)

memproof_library(MemproofFindings MLIR LINK MemproofDriver MemproofImport SOURCES
  findings/Finding.cpp
  findings/Ledger.cpp
  findings/Replay.cpp
  findings/Signature.cpp)

memproof_library(MemproofFuzz MLIR
  LINK MemproofFaults MemproofGenerator MemproofReduce MemproofReport SOURCES
  campaign/Campaign.cpp
  campaign/Folder.cpp
  campaign/Harness.cpp
  campaign/Input.cpp
  campaign/Probing.cpp
  campaign/Property.cpp
  campaign/Record.cpp
  campaign/Setup.cpp
  campaign/Status.cpp
  campaign/Stream.cpp
  campaign/Tally.cpp
  campaign/Triage.cpp
  campaign/Worker.cpp
  guidance/Corpus.cpp
  guidance/Features.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(libfuzzer)
endif()
