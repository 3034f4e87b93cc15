add_subdirectory(faults)
add_subdirectory(generator)

memproof_library(MemproofFuzz MLIR
  LINK MemproofFaults MemproofGenerator MemproofReduce MemproofReport SOURCES
  campaign/Campaign.cpp
  campaign/Folder.cpp
  campaign/Harness.cpp
  campaign/Input.cpp
  campaign/Probing.cpp
  campaign/Property.cpp
  campaign/Record.cpp
  campaign/Seeds.cpp
  campaign/Setup.cpp
  campaign/Status.cpp
  campaign/Stream.cpp
  campaign/Tally.cpp
  campaign/Triage.cpp
  campaign/Worker.cpp
  corpus/Corpus.cpp
  corpus/Features.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(libfuzzer)
endif()
