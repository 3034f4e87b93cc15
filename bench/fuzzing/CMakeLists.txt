memproof_program(memproof-fuzz-bench LINK MemproofRunner SOURCES
  Faults.cpp
  Main.cpp
  Speed.cpp)
