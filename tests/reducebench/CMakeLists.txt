memproof_program(memproof-reduce-bench
  LINK MemproofFuzz MemproofReduce MemproofFaults MemproofPasses SOURCES
  Bury.cpp
  Main.cpp)

memproof_program(memproof-reduce-tests
  LINK MemproofTestMain MemproofFuzz MemproofReduce MemproofFaults MemproofPasses
       rapidcheck SOURCES
  ReduceTest.cpp)
target_compile_definitions(memproof-reduce-tests PRIVATE MEMPROOF_ROOT="${PROJECT_SOURCE_DIR}")
add_test(NAME reducer COMMAND memproof-reduce-tests)

add_test(NAME buried COMMAND memproof-reduce-bench buried --root=${PROJECT_SOURCE_DIR})
