memproof_program(memproof-fuzzer LINK MemproofFuzz MemproofPasses SOURCES
  Fuzzer.cpp)
target_link_options(memproof-fuzzer PRIVATE -fsanitize=fuzzer)
