memproof_program(memproof-reduce-bench
  LINK MemproofFuzz MemproofReduce MemproofFaults MemproofPasses SOURCES
  Bury.cpp
  Main.cpp)

add_test(NAME buried COMMAND memproof-reduce-bench buried --root=${PROJECT_SOURCE_DIR})
