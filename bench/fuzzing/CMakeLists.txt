memproof_program(memproof-fuzz-bench LINK MemproofRunner SOURCES
  Faults.cpp
  Main.cpp
  Speed.cpp)
add_dependencies(memproof-fuzz-bench MemproofPlugin)
target_compile_definitions(memproof-fuzz-bench PRIVATE
  MEMPROOF_PLUGIN="$<TARGET_FILE:MemproofPlugin>")
