find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(LIT NAMES lit-22 lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# Catch2 3 ships its main function; with Catch2 2 it is ours to compile.
add_library(MemproofTestMain OBJECT CatchMain.cpp)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(MemproofTestMain PUBLIC Catch2::Catch2WithMain)
else()
  target_link_libraries(MemproofTestMain PUBLIC Catch2::Catch2)
endif()
target_compile_options(MemproofTestMain PRIVATE -O0)

memproof_library(MemproofTestSupport MLIR LINK MemproofFuzz SOURCES
  support/Samples.cpp
  support/Workspace.cpp)

memproof_program(memproof-unit-tests LINK MemproofTestMain MemproofPipeline SOURCES
  unit/ChildTest.cpp
  unit/EncodingTest.cpp
  unit/KernelTest.cpp
  unit/MemoryTest.cpp
  unit/NormalFormTest.cpp
  unit/RegistryTest.cpp
  unit/RewriteTest.cpp)
add_test(NAME unit COMMAND memproof-unit-tests)

memproof_program(memproof-property-tests
  LINK MemproofTestMain MemproofTestSupport MemproofCommands rapidcheck SOURCES
  property/AllSizesTest.cpp
  property/BruteForceTest.cpp
  property/CampaignTest.cpp
  property/CostTest.cpp
  property/FloatsTest.cpp
  property/GeneratorTest.cpp
  property/LoweringTest.cpp
  property/Nests.cpp
  property/ParsersTest.cpp
  property/SoundnessTest.cpp
  property/TilesTest.cpp
  property/tiny/BruteForce.cpp
  property/tiny/Generate.cpp
  property/tiny/Print.cpp
  property/tiny/Run.cpp
  property/TokensTest.cpp
  property/TritonKernels.cpp
  property/WaitsTest.cpp
  property/waits/Kernel.cpp
  property/waits/Run.cpp)
set_source_files_properties(property/ParsersTest.cpp PROPERTIES
  COMPILE_DEFINITIONS MEMPROOF_CORPUS="${PROJECT_SOURCE_DIR}/corpus")
set_source_files_properties(property/GeneratorTest.cpp PROPERTIES
  COMPILE_DEFINITIONS MEMPROOF_DOCS="${PROJECT_SOURCE_DIR}/docs")
add_test(NAME property COMMAND memproof-property-tests)

configure_file(lit/lit.cfg.in lit/lit.cfg @ONLY)
add_test(NAME lit COMMAND ${LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR}/lit)
add_test(NAME live-triton COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with-triton
  ${LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR}/lit/triton)
set_tests_properties(live-triton PROPERTIES SKIP_RETURN_CODE 77)
set(proofs ${PROJECT_SOURCE_DIR}/corpus/proofs)
add_test(NAME proofs COMMAND memproof prove --budget 15000 ${proofs})
add_test(NAME findings COMMAND memproof prove --budget 15000 ${PROJECT_SOURCE_DIR}/corpus/findings)
add_test(NAME proofs-without-shortcuts
  COMMAND memproof prove --budget 15000 --no-shortcuts ${proofs}/needles ${proofs}/tokens)
add_test(NAME proofs-without-unrolling COMMAND memproof prove --budget 15000 --unroll 0 ${proofs})
add_test(NAME second-opinion COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/second-opinion
  $<TARGET_FILE:memproof> ${proofs}/needles ${proofs}/ops ${proofs}/correct)
add_test(NAME meanings COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/meanings/run
  $<TARGET_FILE:memproof> ${LLVM_TOOLS_BINARY_DIR}/mlir-opt ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual --build ${PROJECT_BINARY_DIR})
# These use all cores themselves.
set_tests_properties(lit live-triton meanings proofs proofs-without-unrolling
  PROPERTIES RUN_SERIAL ON)

add_subdirectory(differential)
add_subdirectory(passes)
add_subdirectory(reduce)
