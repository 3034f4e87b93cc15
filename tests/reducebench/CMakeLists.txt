memproof_program(memproof-reduce-bench
  LINK MemproofFuzz MemproofReduce MemproofFaults MemproofPasses SOURCES
  Bury.cpp
  Main.cpp)
