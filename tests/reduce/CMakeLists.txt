memproof_program(memproof-reduce-tests
  LINK MemproofTestMain MemproofFuzz MemproofReduce MemproofFaults MemproofPasses
       rapidcheck SOURCES
  ReduceTest.cpp)
target_compile_definitions(memproof-reduce-tests PRIVATE MEMPROOF_ROOT="${PROJECT_SOURCE_DIR}")
add_test(NAME reducer COMMAND memproof-reduce-tests)
