# What `cmake --install` and `cpack` give.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(MemproofMain SHARED Check.cpp Library.cpp Ops.cpp)
target_link_libraries(MemproofMain PRIVATE MemproofCommands PUBLIC MLIR LLVM)
target_precompile_headers(MemproofMain REUSE_FROM MemproofMlirHeaders)
target_compile_features(MemproofMain INTERFACE cxx_std_17)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(MemproofMain PRIVATE LINKER:--version-script=${exports})
set_target_properties(MemproofMain PROPERTIES
  OUTPUT_NAME memproof EXPORT_NAME Main SOVERSION 0 DEFINE_SYMBOL "" LINK_DEPENDS ${exports}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

install(TARGETS memproof memproof-opt MemproofMain EXPORT memproofTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS MemproofPlugin LIBRARY DESTINATION lib/memproof)
install(DIRECTORY ../include/memproof TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/drivers DESTINATION share/memproof PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC REGEX docs/CMakeLists.txt$ EXCLUDE)
# The list of bugs links to these.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/findings ${PROJECT_SOURCE_DIR}/corpus/triton
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/corpus)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/memproof)
configure_file(memproofConfig.cmake.in memproofConfig.cmake @ONLY)
write_basic_package_version_file(memproofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT memproofTargets NAMESPACE memproof:: DESTINATION ${config})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/memproofConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/memproofConfigVersion.cmake DESTINATION ${config})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The memproof maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fuzzes and proves the memory optimizations of MLIR compilers")
set(CPACK_PACKAGE_DESCRIPTION
  "memproof checks whether a pass has changed what a kernel does, for any input,
any overlap of its arguments and any thread schedule.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The first runs a finding's reproducer and loads the plugin; the others build against memproof::Main.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mlir-22-tools)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "cmake, ninja-build, clang-22, libmlir-22-dev, llvm-22-dev, libzstd-dev, zlib1g-dev, libedit-dev")
include(CPack)
