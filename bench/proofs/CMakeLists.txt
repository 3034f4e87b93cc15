memproof_program(memproof-proof-bench LINK MemproofTestSupport SOURCES
  Kernels.cpp
  ProofBench.cpp)
