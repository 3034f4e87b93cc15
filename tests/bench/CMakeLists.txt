memproof_program(memproof-proof-bench LINK MemproofFuzz SOURCES
  ../differential/Samples.cpp
  ../differential/Workspace.cpp
  Kernels.cpp
  ProofBench.cpp)
