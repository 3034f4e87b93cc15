memproof_library(MemproofCommands MLIR
  LINK MemproofFuzz MemproofFaults MemproofReduce MemproofPasses SOURCES
  memproof/Arguments.cpp
  memproof/CampaignOutput.cpp
  memproof/Check.cpp
  memproof/Cost.cpp
  memproof/Dispatch.cpp
  memproof/Fuzz.cpp
  memproof/Kernels.cpp
  memproof/Known.cpp
  memproof/List.cpp
  memproof/Npy.cpp
  memproof/Options.cpp
  memproof/Process.cpp
  memproof/Prove.cpp
  memproof/Reduce.cpp
  memproof/Replay.cpp
  memproof/Report.cpp
  memproof/Results.cpp
  memproof/Run.cpp
  memproof/Triton.cpp
  memproof/Wrap.cpp)
set_source_files_properties(memproof/Dispatch.cpp PROPERTIES
  COMPILE_DEFINITIONS MEMPROOF_VERSION="${PROJECT_VERSION}")

memproof_program(memproof LINK MemproofCommands SOURCES memproof/Main.cpp)

memproof_program(memproof-opt LINK MemproofPipeline MemproofPasses SOURCES
  memproof-opt/Main.cpp)

# The program finds the drivers from its own place, here as where it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/memproof)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/drivers ${PROJECT_BINARY_DIR}/share/memproof/drivers SYMBOLIC)

add_subdirectory(plugin)
add_subdirectory(package)
