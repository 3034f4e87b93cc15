// RUN: memproof-opt --hoist-invariants=remarks %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof check %s -p hoist-invariants

// CHECK-LABEL: @out_of_two_loops
// CHECK: memref.load
// CHECK-NEXT: arith.muli
// CHECK-NEXT: affine.for
func.func @out_of_two_loops(%A: memref<i32> {llvm.noalias}, %B: memref<2x2xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %a = memref.load %A[] : memref<i32>
      %b = arith.muli %a, %a : i32
      affine.store %b, %B[%i, %j] : memref<2x2xi32>
    }
  }
  return
}

// CHECK-LABEL: @aliasing_store
// CHECK: affine.for
// CHECK-NEXT: memref.load
// WHY: not hoisted: 'affine.store' may change what it reads
func.func @aliasing_store(%A: memref<i32>, %B: memref<2xi32>) {
  affine.for %i = 0 to 2 {
    %a = memref.load %A[] : memref<i32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %B[%i] : memref<2xi32>
  }
  return
}

// MLIR calls a remainder pure, but it may divide by zero.
// CHECK-LABEL: @may_not_run
// CHECK: arith.muli
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.remui
// WHY: not hoisted: 'affine.for' may not run
func.func @may_not_run(%n: index, %B: memref<index>) {
  affine.for %i = 0 to %n {
    %square = arith.muli %n, %n : index
    %rest = arith.remui %square, %n : index
    memref.store %rest, %B[] : memref<index>
  }
  return
}

// CHECK-LABEL: @after_acquire
// CHECK: affine.for
// CHECK: tile.load
// WHY: not hoisted: 'tile.atomic_rmw' comes first
func.func @after_acquire(%A: memref<1xi32> {llvm.noalias}, %F: memref<1xi32> {llvm.noalias},
                         %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  affine.for %i = 0 to 2 {
    %old = tile.atomic_rmw add acquire %one, %F[%at] : tensor<1xi32>, memref<1xi32>
    %a = tile.load %A[%c0] : memref<1xi32> -> tensor<1xi32>
    tile.store %a, %B[%i] : tensor<1xi32>, memref<2xi32>
  }
  return
}
