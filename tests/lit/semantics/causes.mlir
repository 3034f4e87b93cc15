// A report names the op that a fault goes back to.
// RUN: split-file %s %t && cd %t

// RUN: %exits-1 memproof check negative.mlir --range n=8 | FileCheck %s --check-prefix=POISON
// POISON: negative.mlir:5:{{.*}} error: access through a poison
// POISON: negative.mlir:4:{{.*}} note: {{.*}}sizes [-8]

// RUN: %exits-1 memproof check dead.mlir | FileCheck %s --check-prefix=DEAD
// DEAD: dead.mlir:4:{{.*}} error:
// DEAD: dead.mlir:3:{{.*}} note:
// DEAD-NEXT: memref.dealloc

// RUN: %exits-1 memproof check same-op.mlir | FileCheck %s --check-prefix=SAME-OP
// SAME-OP: data race on {{.*}}%scratch
// SAME-OP: both are the same op, so no barrier can stand between them

// RUN: %exits-1 memproof check broadcast.mlir | FileCheck %s --check-prefix=BROADCAST
// BROADCAST: the layout of this view overlaps itself
// RUN: %exits-3 memproof check stride-zero.mlir | FileCheck %s --check-prefix=CONTRACT
// CONTRACT: @k: vacuous
// CONTRACT: the layout of %A {{.*}} overlaps itself

// An abort is no undefined behaviour.
// RUN: memproof check asserts.mlir | FileCheck %s --check-prefix=ABORT
// ABORT: @k: proved
// ABORT: the kernel may abort
// RUN: memproof run asserts.mlir --arg 0 --json > aborted.json || true
// RUN: grep '"status": *"aborted"' aborted.json

// RUN: %exits-3 memproof check unknown-attribute.mlir | FileCheck %s --check-prefix=ATTRIBUTE
// ATTRIBUTE: @k: unsupported
// ATTRIBUTE: the attribute 'llvm.noundef'

// A report says when only odd inputs fail.
// RUN: %exits-1 memproof check stride.mlir absolute-stride.mlir --json | grep '"needs_odd_layout": *true'
// RUN: %exits-1 memproof check index.mlir narrow-index.mlir --json | grep '"needs_huge_scalar": *true'

//--- negative.mlir
func.func @k(%A: memref<16xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %size = arith.subi %c0, %n : index
  %v = memref.subview %A[0] [%size] [1] : memref<16xi32> to memref<?xi32, strided<[1]>>
  %x = memref.load %v[%c0] : memref<?xi32, strided<[1]>>
  return %x : i32
}
//--- dead.mlir
func.func @k() -> memref<4xi32> {
  %a = memref.alloc() : memref<4xi32>
  memref.dealloc %a : memref<4xi32>
  return %a : memref<4xi32>
}
//--- same-op.mlir
func.func @k() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %scratch = memref.alloc() : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    memref.store %tx, %scratch[] : memref<index>
    gpu.terminator
  }
  return
}
//--- broadcast.mlir
func.func @k(%A: memref<4xindex>) {
  %v = memref.reinterpret_cast %A to offset: [0], sizes: [4], strides: [0] : memref<4xindex> to memref<4xindex, strided<[0]>>
  scf.forall (%i) in (4) {
    memref.store %i, %v[%i] : memref<4xindex, strided<[0]>>
  }
  return
}
//--- stride-zero.mlir
func.func @k(%A: memref<2x2xi32, strided<[1, 1]>>) {
  return
}
//--- asserts.mlir
func.func @k(%ok: i1) {
  cf.assert %ok, "not ok"
  return
}
//--- unknown-attribute.mlir
func.func @k(%x: i32 {llvm.noundef}) {
  return
}
//--- stride.mlir
func.func @k(%A: memref<2xi32, strided<[?]>>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %A : memref<2xi32, strided<[?]>> -> memref<i32>, index, index, index
  return %stride : index
}
//--- absolute-stride.mlir
func.func @k(%A: memref<2xi32, strided<[?]>>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %A : memref<2xi32, strided<[?]>> -> memref<i32>, index, index, index
  %length = math.absi %stride : index
  return %length : index
}
//--- index.mlir
func.func @k(%i: index) -> index {
  return %i : index
}
//--- narrow-index.mlir
func.func @k(%i: index) -> index {
  %c20 = arith.constant 20 : index
  %up = arith.shli %i, %c20 : index
  %back = arith.shrsi %up, %c20 : index
  return %back : index
}
