// The plugin makes a stock mlir-opt do what memproof-opt does.

// DEFINE: %{opt} = mlir-opt --load-dialect-plugin=%plugins/MemproofPlugin.so --load-pass-plugin=%plugins/MemproofPlugin.so
// DEFINE: %{all} = --pass-pipeline='builtin.module(thread-tokens,tile-to-memref,copy-to-subview,merge-allocs,canonicalize)'

// RUN: %{opt} %{all} %s -o %t.mlir
// RUN: memproof-opt %{all} %s | diff - %t.mlir
// RUN: memproof check %s %t.mlir
// RUN: FileCheck %s --implicit-check-not=tile. < %t.mlir
// CHECK: memref.view

// RUN: %{opt} --pass-pipeline='builtin.module(func.func(thread-tokens))' %s | FileCheck %s --check-prefix=TOKENS
// TOKENS: tile.load_wrapped {{.*}} after

// RUN: %{opt} --pass-pipeline='builtin.module(tile-to-memref,copy-to-subview{remarks})' %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// REMARK: stock-mlir-opt.mlir:{{[0-9]+}}:8: remark: copy kept

// RUN: not mlir-opt %s 2>&1 | FileCheck %s --check-prefix=WITHOUT
// WITHOUT: `tile' not found

func.func @rotate(%A: memref<4xi32> {memproof.alias_groups = [0]}, %B: memref<4xi32> {memproof.alias_groups = [1]}) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = tile.load_wrapped %A[%c3] wrap 0 : memref<4xi32> -> tensor<4xi32>
  %b = tile.load %B[%c0] : memref<4xi32> -> tensor<4xi32>
  %sum = arith.addi %a, %b : tensor<4xi32>
  tile.store %sum, %A[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
