memproof_library(MemproofGenerator MLIR LINK MemproofDriver SOURCES
  Affine.cpp
  Buffers.cpp
  Control.cpp
  Generate.cpp
  Launches.cpp
  Loops.cpp
  Mutate.cpp
  Pinned.cpp
  Promotions.cpp
  Scalars.cpp
  Subscripts.cpp
  Tiles.cpp
  Views.cpp
  Workgroups.cpp)
