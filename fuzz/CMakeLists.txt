add_subdirectory(faults)
add_subdirectory(generator)
add_subdirectory(reduce)
add_subdirectory(report)

memproof_library(MemproofFuzz MLIR LINK MemproofGenerator MemproofImport SOURCES
  campaign/Campaign.cpp
  campaign/Finding.cpp
  campaign/Property.cpp
  campaign/Shrink.cpp
  campaign/Target.cpp)
