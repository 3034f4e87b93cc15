add_subdirectory(tile)
add_subdirectory(contract)

memproof_library(MemproofIR MLIR SOURCES
  contract/Contract.cpp
  tile/TileOps.cpp)
add_dependencies(MemproofIR MemproofTileGen MemproofContractGen)

memproof_library(MemproofLoading MLIR LINK MemproofIR MemproofSupport SOURCES
  loading/Advice.cpp
  loading/Loading.cpp
  loading/Resources.cpp
  loading/Screener.cpp)
