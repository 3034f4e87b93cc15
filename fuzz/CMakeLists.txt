add_subdirectory(faults)

memproof_library(MemproofFuzz MLIR LINK MemproofDriver MemproofImport SOURCES
  campaign/Campaign.cpp
  campaign/Finding.cpp
  campaign/Property.cpp
  campaign/Shrink.cpp
  campaign/Target.cpp
  generator/Buffers.cpp
  generator/Control.cpp
  generator/Generate.cpp
  generator/Launches.cpp
  generator/Scalars.cpp
  generator/Tiles.cpp
  generator/Views.cpp
  generator/Workgroups.cpp)
