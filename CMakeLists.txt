cmake_minimum_required(VERSION 3.22)

# libFuzzer and the lint tools come from the same LLVM release as MLIR.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22)
  find_program(CMAKE_C_COMPILER clang-22)
endif()
project(memproof VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Debian keeps MLIR's libraries in a folder of their own.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "memproof needs MLIR 22, found ${LLVM_PACKAGE_VERSION}")
endif()
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# libLLVM loads the system's Z3, so that is the only one we can link.
find_package(PkgConfig REQUIRED)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
pkg_check_modules(ISL REQUIRED IMPORTED_TARGET isl)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${CCACHE})
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  find_program(LLD ld.lld-22)
  if(LLD)
    add_link_options(--ld-path=${LLD})
  endif()
endif()

add_compile_options(-Wall -Wextra -Werror)
option(MEMPROOF_SANITIZE "Build with ASan and UBSan, and the passes with coverage" OFF)
if(MEMPROOF_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -gline-tables-only")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR})
# Generated code is MLIR's, and is not held to our warnings.
include_directories(SYSTEM ${PROJECT_BINARY_DIR} ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

# memproof_library(NAME [MLIR] SOURCES ... LINK ...)
# Only a library marked MLIR gets MLIR's headers precompiled and links it.
function(memproof_library name)
  cmake_parse_arguments(ARG "MLIR" "" "SOURCES;LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} LLVM)
  if(ARG_MLIR)
    target_link_libraries(${name} PUBLIC MLIR)
    target_precompile_headers(${name} REUSE_FROM MemproofMlirHeaders)
  else()
    target_precompile_headers(${name} REUSE_FROM MemproofLlvmHeaders)
  endif()
endfunction()

# memproof_program(NAME SOURCES ... LINK ...)
function(memproof_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LINK} MLIR)
  target_precompile_headers(${name} REUSE_FROM MemproofMlirHeaders)
  # The precompiled header was built for libraries, so with -fPIC and not -fPIE.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
endfunction()

function(memproof_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

memproof_precompile(MemproofLlvmHeaders
  algorithm chrono functional map optional string variant vector
  llvm/ADT/APFloat.h llvm/ADT/DenseMap.h llvm/ADT/DenseSet.h llvm/ADT/MapVector.h
  llvm/ADT/STLExtras.h llvm/ADT/StringExtras.h llvm/Support/CommandLine.h
  llvm/Support/Error.h llvm/Support/FormatVariadic.h llvm/Support/JSON.h)
memproof_precompile(MemproofMlirHeaders
  llvm/ADT/TypeSwitch.h llvm/Support/FormatVariadic.h
  mlir/Dialect/Affine/IR/AffineOps.h mlir/Dialect/Arith/IR/Arith.h
  mlir/Dialect/Func/IR/FuncOps.h mlir/Dialect/GPU/IR/GPUDialect.h
  mlir/Dialect/MemRef/IR/MemRef.h mlir/Dialect/SCF/IR/SCF.h
  mlir/Pass/Pass.h mlir/Pass/PassManager.h)

add_subdirectory(support)
add_subdirectory(ir)
add_subdirectory(oracle)
add_subdirectory(passes)
add_subdirectory(pipeline)
add_subdirectory(findings)
add_subdirectory(reduce)
add_subdirectory(report)
add_subdirectory(fuzz)
add_subdirectory(tools)

include(CTest)
add_subdirectory(docs)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
