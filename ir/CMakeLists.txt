add_subdirectory(tile)
add_subdirectory(contract)
add_subdirectory(triton)

memproof_library(MemproofIR MLIR SOURCES
  contract/Contract.cpp
  tile/TileOps.cpp
  tile/TileValueOps.cpp
  triton/Launch.cpp
  triton/TritonOps.cpp)
add_dependencies(MemproofIR MemproofTileGen MemproofContractGen MemproofTritonGen)

memproof_library(MemproofCutile MLIR LINK MemproofIR SOURCES
  cutile/Accesses.cpp
  cutile/Arithmetic.cpp
  cutile/Bytecode.cpp
  cutile/Control.cpp
  cutile/Cursor.cpp
  cutile/Layouts.cpp
  cutile/Mangling.cpp
  cutile/Memory.cpp
  cutile/Parameters.cpp
  cutile/Promises.cpp
  cutile/Python.cpp
  cutile/Shapes.cpp
  cutile/Tables.cpp
  cutile/Translate.cpp
  cutile/Translator.cpp)
if(MEMPROOF_SANITIZE)
  target_compile_options(MemproofCutile PRIVATE
    -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endif()

memproof_library(MemproofLoading MLIR LINK MemproofCutile MemproofSupport SOURCES
  loading/Advice.cpp
  loading/Loading.cpp
  loading/Resources.cpp
  loading/Screener.cpp)
