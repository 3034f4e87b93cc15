add_subdirectory(tile)
add_subdirectory(contract)
add_subdirectory(triton)

memproof_library(MemproofIR MLIR SOURCES
  contract/Contract.cpp
  tile/TileOps.cpp
  triton/Launch.cpp
  triton/TritonOps.cpp)
add_dependencies(MemproofIR MemproofTileGen MemproofContractGen MemproofTritonGen)

memproof_library(MemproofLoading MLIR LINK MemproofIR MemproofSupport SOURCES
  loading/Advice.cpp
  loading/Loading.cpp
  loading/Resources.cpp
  loading/Screener.cpp)
