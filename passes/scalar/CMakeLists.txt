target_sources(MemproofPasses PRIVATE
  Levels.cpp)
