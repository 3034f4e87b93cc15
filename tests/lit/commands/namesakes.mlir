// Functions and steps that share a name are told apart.
// RUN: rm -rf %t && mkdir %t && cd %t

// The second @kernel is checked again after a step that left it alone.
// RUN: %exits-1 memproof check %s -p cse,affine-loop-invariant-code-motion | FileCheck %s
// CHECK: @kernel': refuted (value) at affine-loop-invariant-code-motion

// Only the second of two steps with one name is guilty.
// DEFINE: %{hoist} = affine-loop-invariant-code-motion
// RUN: %exits-1 memproof fuzz -p 'gpu.module(func.func(%{hoist})),func.func(%{hoist})' --runs 1 --out found \
// RUN:   --mutate %S/../../../corpus/examples/hoisted-load.mlir
// RUN: %exits-1 memproof replay found
// RUN: sh -c '! grep gpu.module found/*/test.mlir'

module {
  func.func @kernel() {
    return
  }
}
module {
  func.func @kernel(%buf: memref<6xi32>) {
    %tail = memref.subview %buf[2] [4] [1] : memref<6xi32> to memref<4xi32, strided<[1], offset: 2>>
    affine.for %i = 0 to 4 {
      %k = affine.load %buf[3] : memref<6xi32>
      %v = affine.load %tail[%i] : memref<4xi32, strided<[1], offset: 2>>
      %s = arith.addi %v, %k : i32
      affine.store %s, %tail[%i] : memref<4xi32, strided<[1], offset: 2>>
    }
    return
  }
}
