# memproof_plugin(NAME SOURCE [LIBRARY...]) builds lib/NAME.so.
function(memproof_plugin name source)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE ${ARGN} MLIR LLVM)
  target_precompile_headers(${name} REUSE_FROM MemproofMlirHeaders)
  # Otherwise a missing symbol would only show when the plugin is loaded.
  target_link_options(${name} PRIVATE LINKER:-z,defs)
  set_target_properties(${name} PROPERTIES
    PREFIX "" DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

memproof_plugin(MemproofPlugin Plugin.cpp MemproofPasses)
target_compile_definitions(MemproofPlugin PRIVATE MEMPROOF_VERSION="${PROJECT_VERSION}")

memproof_plugin(ExamplePlugin Example.cpp)
