// Two accesses are ordered exactly if their alias sets meet.

// RUN: memproof-opt --thread-tokens %s | FileCheck %s

// CHECK-LABEL: @universe_meets_every_set(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @universe_meets_every_set(%A: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = memref.reinterpret_cast %A to offset: [0], sizes: [2], strides: [1] : memref<2xi32> to memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @views_keep_the_set(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @views_keep_the_set(%A: memref<4xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %half = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %P = memref.cast %half : memref<2xi32, strided<[1]>> to memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @if_takes_the_union(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @if_takes_the_union(%A: memref<2xi32> {llvm.noalias},
                              %B: memref<2xi32> {llvm.noalias},
                              %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = scf.if %c -> memref<2xi32> {
    scf.yield %A : memref<2xi32>
  } else {
    scf.yield %B : memref<2xi32>
  }
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @loop_reaches_a_fixed_point(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @loop_reaches_a_fixed_point(%A: memref<2xi32> {llvm.noalias},
                                      %B: memref<2xi32> {llvm.noalias},
                                      %C: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P:3 = scf.for %i = %c0 to %c2 step %c1 iter_args(%X = %A, %Y = %B, %Z = %C) -> (memref<2xi32>, memref<2xi32>, memref<2xi32>) {
    scf.yield %Y, %Z, %X : memref<2xi32>, memref<2xi32>, memref<2xi32>
  }
  tile.store %v, %C[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P#0[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @loop_result_includes_its_initial_value(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @loop_result_includes_its_initial_value(%A: memref<2xi32> {llvm.noalias},
                                                  %B: memref<2xi32> {llvm.noalias},
                                                  %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = scf.for %i = %c0 to %n step %c1 iter_args(%X = %A) -> memref<2xi32> {
    scf.yield %B : memref<2xi32>
  }
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @while_carries_a_memref(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @while_carries_a_memref(%A: memref<2xi32> {llvm.noalias},
                                  %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r:2 = scf.while (%i = %c0, %X = %A) : (index, memref<2xi32>) -> (index, memref<2xi32>) {
    %more = arith.cmpi slt, %i, %c1 : index
    scf.condition(%more) %i, %X : index, memref<2xi32>
  } do {
  ^bb0(%i: index, %X: memref<2xi32>):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %B : index, memref<2xi32>
  }
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %r#1[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @nested_regions_are_entered(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %[[FIRST]])
func.func @nested_regions_are_entered(%A: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.if %c {
      %P = memref.cast %A : memref<2xi32> to memref<?xi32>
      tile.store %v, %P[%c0] : tensor<2xi32>, memref<?xi32>
    }
  }
  return
}

// CHECK-LABEL: @arguments_may_overlap(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @arguments_may_overlap(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @noalias_argument_is_apart(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @noalias_argument_is_apart(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @default_space_meets_global(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @default_space_meets_global(%A: memref<2xi32>, %B: memref<2xi32, 1>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32, 1>
  return
}

// A caller may pass a buffer and its cast.
// CHECK-LABEL: @spaces_meet_in_callee(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func private @spaces_meet_in_callee(%A: memref<2xi32>, %B: memref<2xi32, 3>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32, 3>
  return
}

// CHECK-LABEL: @allocation_is_apart(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @allocation_is_apart(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %X = memref.alloc() : memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
