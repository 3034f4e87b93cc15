# reference/ is generated from TableGen: `./dev docs` rewrites it, and a test fails while it is stale.
add_custom_target(reference-docs)

function(memproof_reference page definitions)
  set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/${definitions})
  mlir_tablegen(${page} ${ARGN})
  set(pages ${CMAKE_CURRENT_BINARY_DIR}/${page} ${CMAKE_CURRENT_SOURCE_DIR}/reference/${page})
  add_custom_target(generate-${page} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${page})
  add_custom_target(update-${page} COMMAND ${CMAKE_COMMAND} -E copy ${pages})
  add_dependencies(update-${page} generate-${page})
  add_dependencies(reference-docs update-${page})
  add_test(NAME reference/${page} COMMAND diff -u ${pages})
endfunction()

memproof_reference(tile.md ir/tile/TileOps.td -gen-dialect-doc -dialect=tile)
memproof_reference(passes.md passes/Passes.td -gen-pass-doc)
