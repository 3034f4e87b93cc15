# reference/ is generated from TableGen: `./dev docs` rewrites it, and a test fails while it is stale.
add_custom_target(reference-docs)

function(memproof_reference page definitions)
  set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/${definitions})
  get_filename_component(folder ${LLVM_TARGET_DEFINITIONS} DIRECTORY)
  mlir_tablegen(${page} ${ARGN} -I${folder})
  set(pages ${CMAKE_CURRENT_BINARY_DIR}/${page} ${CMAKE_CURRENT_SOURCE_DIR}/reference/${page})
  add_custom_target(generate-${page} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${page})
  add_custom_target(update-${page} COMMAND ${CMAKE_COMMAND} -E copy ${pages})
  add_dependencies(update-${page} generate-${page})
  add_dependencies(reference-docs update-${page})
  add_test(NAME reference/${page} COMMAND diff -u ${pages})
endfunction()

memproof_reference(tile.md ir/tile/TileOps.td -gen-dialect-doc -dialect=tile)
memproof_reference(passes.md passes/Passes.td -gen-pass-doc)

# The tutorial's test builds the example as a user would. This target only tells clang-tidy how.
memproof_library(MemproofExample MLIR SOURCES
  example/Main.cpp example/OwnOp.cpp example/ReuseLoads.cpp example/UnitTest.cpp)
target_include_directories(MemproofExample PRIVATE ${PROJECT_SOURCE_DIR}/tools/include)
set_target_properties(MemproofExample PROPERTIES EXCLUDE_FROM_ALL ON)
