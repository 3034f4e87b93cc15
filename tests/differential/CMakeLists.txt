# The benchmark's kernel is built in, so that the program runs from anywhere.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS matmul.mlir)
file(READ matmul.mlir matmul)
file(CONFIGURE OUTPUT Matmul.h @ONLY CONTENT
  "inline constexpr const char *kMatmul = R\"mlir(@matmul@)mlir\";\n")

memproof_library(MemproofRunner MLIR LINK MemproofTestSupport SOURCES
  Runner.cpp)

memproof_program(memproof-differential LINK MemproofRunner SOURCES
  Bench.cpp
  CompareWithOclgrind.cpp
  CompareWithRunner.cpp
  Main.cpp
  Mutations.cpp
  Oclgrind.cpp
  OpenCL.cpp
  VectorWorkarounds.cpp
  Wrapper.cpp)

add_test(NAME differential-runner
  COMMAND memproof-differential runner --count=200 --seed=0)
add_test(NAME differential-runner-affine
  COMMAND memproof-differential runner --count=100 --seed=0 --profile=affine)
add_test(NAME differential-runner-arrays
  COMMAND memproof-differential runner --count=60 --seed=0 --profile=tensors,linalg,vectors)
add_test(NAME differential-oclgrind
  COMMAND memproof-differential oclgrind --count=25 --seed=0)

# With an altered kernel on one side, the program must say `complaint` and exit
# with 1.
function(add_alteration_test mode alteration count complaint)
  set(name differential-${mode}-notices-${alteration})
  add_test(NAME ${name} COMMAND sh -c "\"$@\"; echo \"exit $?\"" sh
    $<TARGET_FILE:memproof-differential> ${mode} --count=${count} --alter=${alteration})
  set_tests_properties(${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "disagrees: ${complaint}.*\nexit 1\n")
endfunction()

add_alteration_test(runner stores 12 "byte")
add_alteration_test(runner results 12 "result")
add_alteration_test(oclgrind stores 2 "byte")
add_alteration_test(oclgrind barriers 2 "the interpreter says defined, but Oclgrind finds a race")

memproof_program(memproof-attachment-tests
  LINK MemproofTestMain MemproofTestSupport MemproofReport SOURCES
  AttachmentsTest.cpp
  BugListTest.cpp)
target_compile_definitions(memproof-attachment-tests PRIVATE
  DOCS="${PROJECT_SOURCE_DIR}/docs" FINDINGS="${PROJECT_SOURCE_DIR}/corpus/findings"
  MISCOMPILED="${PROJECT_SOURCE_DIR}/corpus/proofs/miscompiled" LIT="${LIT}"
  LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}" OUR_TOOLS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_test(NAME attachments COMMAND memproof-attachment-tests "~[bugs]")
add_test(NAME bugs COMMAND memproof-attachment-tests "[bugs]")
