// RUN: split-file %s %t && cd %t

// RUN: %exits-1 memproof check snapshot.mlir loop.mlir | FileCheck %s --check-prefix=VALUE
// VALUE:      @k: refuted (value)
// VALUE-NEXT: loop.mlir:4:5: error: %B[1] ends as
// VALUE-NEXT: affine.store %x, %B[%i]
// VALUE:      snapshot.mlir:4:3: note: the source last writes it here
// VALUE-NEXT: tile.store
// VALUE:      %A : memref<4xi32> = [1,
// VALUE:      %B starts 1 element after %A
// VALUE-NEXT: it is right for distinct ones

// RUN: %exits-1 memproof check snapshot.mlir loop.mlir --json | FileCheck %s --check-prefix=JSON
// JSON-DAG: "format": 1
// JSON-DAG: "kind": "value"
// JSON-DAG: "needs_overlap": true
// JSON-DAG: "distance_bytes": 4

// RUN: memproof check snapshot.mlir - --alias=none < loop.mlir | FileCheck %s --check-prefix=DISTINCT
// RUN: memproof check snapshot.mlir loop.mlir --distinct=B | FileCheck %s --check-prefix=DISTINCT
// DISTINCT:      @k: proved
// DISTINCT-NEXT: assuming --{{alias=none|distinct=B}}

// RUN: %exits-1 memproof check hoist.mlir -p cse,affine-loop-invariant-code-motion,canonicalize \
// RUN:   | FileCheck %s --check-prefix=STEPS
// RUN: %exits-1 memproof check hoist.mlir -p 'builtin.module(cse,func.func(affine-loop-invariant-code-motion))' \
// RUN:   | FileCheck %s --check-prefix=STEPS
// STEPS:      cse: proved
// STEPS-NEXT: affine-loop-invariant-code-motion: refuted
// STEPS-NEXT: @k: refuted (value) at affine-loop-invariant-code-motion

// RUN: memproof check hoist.mlir --tool 'mlir-opt --lower-affine' | FileCheck %s --check-prefix=PROVED
// PROVED: @k: proved

// RUN: %exits-1 memproof check hoist.mlir --tool 'kill -SEGV $$' | FileCheck %s --check-prefix=CRASH
// CRASH: crash
// CRASH: Segmentation fault
// RUN: %exits-1 memproof check hoist.mlir --tool 'sleep 60' --timeout 0.2 | FileCheck %s --check-prefix=HANG
// HANG: hang
// RUN: %exits-1 memproof check hoist.mlir --tool 'echo nonsense' | FileCheck %s --check-prefix=INVALID
// INVALID: invalid

// RUN: %exits-1 memproof check indexed.mlir | FileCheck %s --check-prefix=ALONE
// ALONE: error: index out of bounds: index 0 in dimension 0, of size 0
// RUN: memproof check indexed.mlir --shape A=8 --range i=0:7 | FileCheck %s --check-prefix=PROVED
// RUN: %exits-1 memproof check indexed.mlir --shape A=8 --range i=0:8 | FileCheck %s --check-prefix=EDGE
// EDGE: index 8 in dimension 0, of size 8

// RUN: %exits-3 memproof check strange.mlir strange.mlir | FileCheck %s --check-prefix=STRANGE
// RUN: memproof check strange.mlir strange.mlir --fail-on=refuted | FileCheck %s --check-prefix=STRANGE
// STRANGE: strange.mlir:1:1: note: the type i128 of %x is not supported
// RUN: %exits-3 memproof check hoist.mlir empty.mlir | FileCheck %s --check-prefix=MISSING
// RUN: %exits-3 memproof check empty.mlir empty.mlir | FileCheck %s --check-prefix=MISSING
// MISSING: no {{such entry|entry}} point

//--- snapshot.mlir
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
//--- loop.mlir
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %A[%i] : memref<4xi32>
    affine.store %x, %B[%i] : memref<4xi32>
  }
  return
}
//--- hoist.mlir
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %A[0] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %B[%i] : memref<4xi32>
  }
  return
}
//--- indexed.mlir
func.func @k(%A: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %A[%i] : memref<?xi32>
  return %x : i32
}
//--- strange.mlir
func.func @k(%x: i128) { return }
//--- empty.mlir
