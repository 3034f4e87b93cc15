memproof_library(MemproofPipeline MLIR LINK MemproofLoading MemproofImport SOURCES
  logs/Dumps.cpp
  logs/Log.cpp
  logs/Parts.cpp
  subject/Batch.cpp
  subject/Failure.cpp
  subject/Pipeline.cpp
  subject/Subject.cpp)
