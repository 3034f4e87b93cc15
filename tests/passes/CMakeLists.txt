memproof_program(memproof-pass-tests
  LINK MemproofTestMain MemproofTestSupport MemproofPasses SOURCES
  MatmulTest.cpp
  StructureTest.cpp
  TokenReuseTest.cpp)
add_test(NAME passes COMMAND memproof-pass-tests)
