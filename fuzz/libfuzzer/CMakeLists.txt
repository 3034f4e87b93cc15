memproof_program(memproof-fuzzer LINK MemproofFuzz MemproofPasses SOURCES
  Fuzzer.cpp)
target_link_options(memproof-fuzzer PRIVATE -fsanitize=fuzzer)

memproof_program(memproof-bytecode-fuzzer LINK MemproofCutile SOURCES
  BytecodeFuzzer.cpp)
target_link_options(memproof-bytecode-fuzzer PRIVATE -fsanitize=fuzzer)
