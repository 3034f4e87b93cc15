cmake_minimum_required(VERSION 3.22)
project(example C CXX)

find_package(memproof 0.1 REQUIRED)
add_executable(my-check ReuseLoads.cpp)
target_link_libraries(my-check PRIVATE memproof::Main)

enable_testing()
add_test(NAME check COMMAND my-check check ${PROJECT_SOURCE_DIR}/kernel.mlir -p reuse-loads)
add_test(NAME fuzz COMMAND my-check fuzz -p reuse-loads --runs 1000 --seed 1 --out findings)
