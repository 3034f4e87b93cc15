memproof_program(memproof-pass-bench LINK MemproofFuzz MemproofPasses SOURCES
  Benefit.cpp
  CopyBenefit.cpp
  Main.cpp
  Scaling.cpp
  TokenBenefit.cpp)

add_test(NAME benefit
  COMMAND memproof-pass-bench benefit --check --root=${PROJECT_SOURCE_DIR})

memproof_program(memproof-pass-tests
  LINK MemproofTestMain MemproofFuzz MemproofPasses SOURCES
  StructureTest.cpp
  TokenReuseTest.cpp)
add_test(NAME passes COMMAND memproof-pass-tests)
