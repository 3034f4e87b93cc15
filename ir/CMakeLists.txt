add_subdirectory(tile)
add_subdirectory(contract)

memproof_library(MemproofSupport SOURCES
  support/Child.cpp
  support/CrashSite.cpp
  support/Files.cpp
  support/Text.cpp)

memproof_library(MemproofIR MLIR SOURCES
  contract/Contract.cpp
  tile/TileOps.cpp)
add_dependencies(MemproofIR MemproofTileGen MemproofContractGen)

memproof_library(MemproofDriver MLIR LINK MemproofIR MemproofSupport SOURCES
  driver/Advice.cpp
  driver/Batch.cpp
  driver/Dumps.cpp
  driver/Failure.cpp
  driver/Loading.cpp
  driver/Log.cpp
  driver/Parts.cpp
  driver/Pipeline.cpp
  driver/Resources.cpp
  driver/Subject.cpp)
