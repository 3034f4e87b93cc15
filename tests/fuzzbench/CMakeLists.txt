memproof_program(memproof-fuzz-bench LINK MemproofTestSupport MemproofPasses SOURCES
  ../differential/Runner.cpp
  Faults.cpp
  Main.cpp
  Speed.cpp)
