// A user's plugin puts their pass and their dialect under test.

// DEFINE: %{pass} = --load-pass-plugin=%plugins/ExamplePlugin.so
// DEFINE: %{dialect} = --load-dialect-plugin=%plugins/ExamplePlugin.so
// RUN: split-file %s %t && cd %t

// RUN: memproof list passes | not grep example-forward-stores
// RUN: memproof list passes %{pass} | FileCheck %s --check-prefix=LIST
// LIST: {{^}}example-forward-stores Replace a load

// RUN: %exits-2 memproof check kernel.mlir -p example-forward-stores
// RUN: %exits-1 memproof check kernel.mlir -p example-forward-stores %{pass} | FileCheck %s --check-prefix=ANY
// ANY-DAG: refuted (value)
// ANY-DAG: needs overlapping arguments
// RUN: memproof check kernel.mlir -p example-forward-stores %{pass} %{dialect} --alias=none | FileCheck %s --check-prefix=NONE
// NONE: proved

// Only the dialect knows that the attribute is misplaced.
// RUN: memproof check misplaced.mlir
// RUN: %exits-2 memproof check misplaced.mlir %{dialect} 2>&1 | FileCheck %s --check-prefix=DIALECT
// DIALECT: 'memref.load' op cannot carry "example.stream"

// RUN: %exits-2 memproof list passes --load-pass-plugin=./absent.so 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: %exits-2 memproof check kernel.mlir --load-dialect-plugin=./absent.so 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: absent.so

//--- kernel.mlir
func.func @k(%A: memref<i32>, %B: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %A[] {example.stream} : memref<i32>
  memref.store %y, %B[] : memref<i32>
  %v = memref.load %A[] : memref<i32>
  return %v : i32
}

//--- misplaced.mlir
func.func @k(%A: memref<i32>) -> i32 {
  %v = memref.load %A[] {example.stream} : memref<i32>
  return %v : i32
}
