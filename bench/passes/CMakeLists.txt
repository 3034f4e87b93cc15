memproof_program(memproof-pass-bench LINK MemproofFuzz MemproofPasses SOURCES
  Benefit.cpp
  CopyBenefit.cpp
  Levels.cpp
  Main.cpp
  Publish.cpp
  Scaling.cpp
  TokenBenefit.cpp)

add_test(NAME benefit
  COMMAND memproof-pass-bench benefit --check --root=${PROJECT_SOURCE_DIR})
add_test(NAME levels
  COMMAND memproof-pass-bench levels --check --root=${PROJECT_SOURCE_DIR})
