// RUN: memproof-opt --thread-tokens %s | FileCheck %s
// RUN: memproof check %s -p thread-tokens

// CHECK-LABEL: @loads_stay_unordered
// CHECK: %[[ROOT:.*]] = tile.make_token
// CHECK: %{{.*}}, %[[A:.*]] = tile.load {{.*}} after %[[ROOT]] :
// CHECK: %{{.*}}, %[[B:.*]] = tile.load {{.*}} after %[[ROOT]] :
// CHECK: %[[BOTH:.*]] = tile.join_tokens %[[A]], %[[B]]
// CHECK: tile.store {{.*}} after %[[BOTH]] :
func.func @loads_stay_unordered(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %sum = arith.addi %a, %b : tensor<2xi32>
  tile.store %sum, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @implied_edges_are_dropped
// CHECK: %[[A:.*]] = tile.store
// CHECK-NEXT: %[[B:.*]] = tile.store {{.*}} after %[[A]] :
// CHECK-NEXT: tile.store {{.*}} after %[[B]] :
func.func @implied_edges_are_dropped(%A: memref<2xi32>, %B: memref<2xi32>, %C: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %C[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @alias_groups
// CHECK: %[[ROOT:.*]] = tile.make_token
// CHECK: %[[A:.*]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[A]] :
func.func @alias_groups(%A: memref<2xi32> {memproof.alias_groups = [0]},
                        %B: memref<2xi32> {memproof.alias_groups = [1]},
                        %C: memref<2xi32> {memproof.alias_groups = [0, 2]}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %C[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

memref.global @state : memref<2xi32> = dense<0>

// CHECK-LABEL: @global_meets_argument
// CHECK: %[[STORED:.*]] = tile.store
// CHECK: tile.store {{.*}} after %[[STORED]] :
func.func @global_meets_argument(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %G = memref.get_global @state : memref<2xi32>
  tile.store %v, %G[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @select_meets_both_choices
// CHECK: %[[STORED:.*]] = tile.store
// CHECK: tile.store {{.*}} after %[[STORED]] :
func.func @select_meets_both_choices(%A: memref<2xi32> {llvm.noalias},
                                     %B: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = arith.select %c, %A, %B : memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @if_gains_an_else
// CHECK: %[[BEFORE:.*]] = tile.store
// CHECK: %[[IF:.*]] = scf.if
// CHECK:   %[[INSIDE:.*]] = tile.store {{.*}} after %[[BEFORE]] :
// CHECK:   scf.yield %[[INSIDE]] :
// CHECK: else
// CHECK:   scf.yield %[[BEFORE]] :
// CHECK: tile.load {{.*}} after %[[IF]] :
func.func @if_gains_an_else(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.if %c {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @loop_carries_only_what_it_touches
// CHECK: tile.store
// CHECK: %[[A:.*]] = tile.store
// CHECK: %[[LOOP:.*]] = scf.for {{.*}} iter_args(%[[SEEN:[^ ]*]] = %[[A]]) -> (!tile.token)
// CHECK:   %{{.*}}, %[[LOADED:.*]] = tile.load {{.*}} after %[[A]] :
// CHECK:   tile.join_tokens %[[SEEN]], %[[LOADED]]
// CHECK: tile.store {{.*}} after %[[LOOP]] :
func.func @loop_carries_only_what_it_touches(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = tile.load %A[%i] : memref<2xi32> -> tensor<1xi32>
  }
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @loop_swaps_its_memrefs
// CHECK: %[[LOOP:.*]]:3 = scf.for
// CHECK: tile.load {{.*}} after %[[LOOP]]#2 :
func.func @loop_swaps_its_memrefs(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c3 step %c1 iter_args(%P = %A, %Q = %B) -> (memref<2xi32>, memref<2xi32>) {
    tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
    scf.yield %Q, %P : memref<2xi32>, memref<2xi32>
  }
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @while_carries_through_both_regions
// CHECK: scf.while ({{.*}}, %[[STORE:[^ ]*]] = %{{[^ ]*}}) :
// CHECK:   %{{.*}}, %[[SEEN:.*]] = tile.load {{.*}} after %[[STORE]] :
// CHECK:   scf.condition({{.*}}, %[[SEEN]] :
// CHECK: ^bb0({{.*}}, %[[ALL:[^ ]*]]: !tile.token):
// CHECK:   %[[STORED:.*]] = tile.store {{.*}} after %[[ALL]] :
// CHECK:   scf.yield %{{.*}}, %[[STORED]] :
func.func @while_carries_through_both_regions(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.while (%i = %c0) : (index) -> (index, tensor<1xi32>) {
    %a = tile.load %A[%i] : memref<4xi32> -> tensor<1xi32>
    %more = arith.cmpi slt, %i, %c2 : index
    scf.condition(%more) %i, %a : index, tensor<1xi32>
  } do {
  ^bb0(%i: index, %a: tensor<1xi32>):
    %next = arith.addi %i, %c1 : index
    tile.store %a, %A[%next] : tensor<1xi32>, memref<4xi32>
    scf.yield %next : index
  }
  return
}

// CHECK-LABEL: @acquire_and_release_order_other_sets
// CHECK: %{{.*}}, %[[LOCKED:.*]] = tile.atomic_cas acquire
// CHECK: %{{.*}}, %[[READ:.*]] = tile.gather {{.*}} after %[[LOCKED]] :
// CHECK: %[[WRITTEN:.*]] = tile.scatter {{.*}} after %[[READ]] :
// CHECK: tile.atomic_rmw xchg release {{.*}} after %[[WRITTEN]] :
func.func @acquire_and_release_order_other_sets(%Lock: memref<1xi32> {llvm.noalias}, %A: memref<1xi32>) {
  %at = arith.constant dense<0> : tensor<1xindex>
  %free = arith.constant dense<0> : tensor<1xi32>
  %held = arith.constant dense<1> : tensor<1xi32>
  %was = tile.atomic_cas acquire %free, %held, %Lock[%at] : tensor<1xi32>, memref<1xi32>
  %a = tile.gather %A[%at] : memref<1xi32> -> tensor<1xi32>
  %sum = arith.addi %a, %was : tensor<1xi32>
  tile.scatter %sum, %A[%at] : tensor<1xi32>, memref<1xi32>
  %old = tile.atomic_rmw xchg release %free, %Lock[%at] : tensor<1xi32>, memref<1xi32>
  return
}

// CHECK-LABEL: @other_memory_op_is_left_alone
// CHECK-NOT: token
// CHECK: return
func.func @other_memory_op_is_left_alone(%A: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  memref.store %x, %A[%c0] : memref<2xi32>
  return
}
