memproof_library(MemproofGenerator MLIR LINK MemproofDriver SOURCES
  Buffers.cpp
  Control.cpp
  Generate.cpp
  Launches.cpp
  Loops.cpp
  Promotions.cpp
  Scalars.cpp
  Tiles.cpp
  Views.cpp
  Workgroups.cpp)
