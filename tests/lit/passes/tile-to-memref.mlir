// RUN: memproof-opt --tile-to-memref %s | FileCheck %s --implicit-check-not=tensor --implicit-check-not=tile.
// RUN: memproof check %s -p tile-to-memref,copy-to-subview

// CHECK-LABEL: @load_compute_store
// CHECK: %[[FROM:.*]] = memref.subview %arg0
// CHECK: %[[A:.*]] = memref.alloc() : memref<2x2xi32>
// CHECK: memref.copy %[[FROM]], %[[A]]
// CHECK: %[[SUM:.*]] = memref.alloc()
// CHECK: scf.for
// CHECK:   scf.for
// CHECK:     memref.load %[[A]]
// CHECK:     arith.addi {{.*}} overflow<nsw> : i32
// CHECK: memref.copy %[[SUM]],
// CHECK: memref.dealloc %[[A]]
// CHECK: memref.dealloc %[[SUM]]
func.func @load_compute_store(%A: memref<3x3xi32>, %B: memref<3x3xi32>) {
  %c1 = arith.constant 1 : index
  %one = arith.constant dense<1> : tensor<2x2xi32>
  %a = tile.load %A[%c1, %c1] : memref<3x3xi32> -> tensor<2x2xi32>
  %sum = arith.addi %a, %one overflow<nsw> : tensor<2x2xi32>
  tile.store %sum, %B[%c1, %c1] : tensor<2x2xi32>, memref<3x3xi32>
  return
}

// CHECK-LABEL: @extent_is_clamped_and_padded
// CHECK: %[[LOW:.*]] = arith.maxsi %arg2, %c0
// CHECK: %[[N:.*]] = arith.minsi %[[LOW]], %c4
// CHECK: memref.subview %arg0[%{{.*}}] [%[[N]]] [1]
// CHECK: memref.store %arg3
// CHECK: memref.copy
func.func @extent_is_clamped_and_padded(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @no_lanes_far_outside
// CHECK-NOT: %arg0[
// CHECK: return
func.func @no_lanes_far_outside(%A: memref<4xi32>) {
  %none = arith.constant -1 : index
  %far = arith.constant 100 : index
  %a = tile.load %A[%far] extent [%none] : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %A[%far] extent [%none] : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @constants_and_select
// CHECK: memref.store %c3_i32
// CHECK: memref.store %c4_i32
// CHECK: arith.cmpi slt, {{.*}} : i32
// CHECK: arith.select {{.*}} : i32
// CHECK: arith.select %arg1, {{.*}} : i32
func.func @constants_and_select(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %k = arith.constant dense<[3, 4]> : tensor<2xi32>
  %xs = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %less = arith.cmpi slt, %k, %xs : tensor<2xi32>
  %min = arith.select %less, %k, %xs : tensor<2xi1>, tensor<2xi32>
  %v = arith.select %c, %min, %k : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @booleans_are_stored_one_by_one
// CHECK: memref.copy
// CHECK-NOT: memref.copy
// CHECK: memref.store
func.func @booleans_are_stored_one_by_one(%A: memref<2xi1>, %B: memref<2xi1>) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi1> -> tensor<2xi1>
  tile.store %a, %B[%c0] : tensor<2xi1>, memref<2xi1>
  return
}

// CHECK-LABEL: @if_result
// CHECK: %[[RESULT:.*]] = memref.alloc
// CHECK-NEXT: scf.if %arg1 {
// CHECK:   memref.copy %{{.*}}, %[[RESULT]] :
// CHECK: else
// CHECK:   memref.store %{{.*}}, %[[RESULT]][
func.func @if_result(%A: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = scf.if %c -> tensor<2xi32> {
    %a = tile.load %A[%c0] : memref<4xi32> -> tensor<2xi32>
    scf.yield %a : tensor<2xi32>
  } else {
    %zero = arith.constant dense<0> : tensor<2xi32>
    scf.yield %zero : tensor<2xi32>
  }
  tile.store %v, %A[%c1] : tensor<2xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @loop_swaps_what_it_carries
// CHECK: scf.for {{.*}} step %c1 {
// CHECK:   memref.copy %[[Y:.*]], %[[OLD_Y:[^ ]*]] :
// CHECK:   memref.copy %[[X:.*]], %[[OLD_X:[^ ]*]] :
// CHECK:   memref.copy %[[OLD_Y]], %[[X]] :
// CHECK:   memref.copy %[[OLD_X]], %[[Y]] :
func.func @loop_swaps_what_it_carries(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a, %y = %b) -> (tensor<2xi32>, tensor<2xi32>) {
    scf.yield %y, %x : tensor<2xi32>, tensor<2xi32>
  }
  tile.store %r#0, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %r#1, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @while_in_token_form
// CHECK: scf.while ({{.*}}) : (index) -> index
func.func @while_in_token_form(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %root = tile.make_token
  %a, %read = tile.load %A[%c0] after %root : memref<2xi32> -> tensor<2xi32>
  %r:3 = scf.while (%x = %a, %t = %read, %i = %c0)
      : (tensor<2xi32>, !tile.token, index) -> (index, tensor<2xi32>, !tile.token) {
    %more = arith.cmpi slt, %i, %c2 : index
    scf.condition(%more) %i, %x, %t : index, tensor<2xi32>, !tile.token
  } do {
  ^bb0(%i: index, %x: tensor<2xi32>, %t: !tile.token):
    %twice = arith.addi %x, %x : tensor<2xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %twice, %t, %next : tensor<2xi32>, !tile.token, index
  }
  %done = tile.store %r#1, %A[%c0] after %r#2 : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @masked_gather_and_scatter
// CHECK: memref.store %arg2
// CHECK: scf.if
// CHECK:   memref.load %arg0
// CHECK: memref.store %{{.*}}, %arg1
func.func @masked_gather_and_scatter(%A: memref<4xi32>, %B: memref<4xi32>, %pad: i32) {
  %from = arith.constant dense<[3, 9]> : tensor<2xindex>
  %to = arith.constant dense<[2, 0]> : tensor<2xindex>
  %on = arith.constant dense<[true, false]> : tensor<2xi1>
  %a = tile.gather %A[%from] mask %on other(%pad : i32) : memref<4xi32> -> tensor<2xi32>
  tile.scatter %a, %B[%to] : tensor<2xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @constant_extent_is_static
// CHECK: memref.subview %arg0[%c0] [2] [1]
// CHECK: memref.store %arg1
func.func @constant_extent_is_static(%A: memref<4xi32>, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = tile.load %A[%c0] extent [%c2] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %A[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @full_extent_needs_no_fill
// CHECK-NOT: memref.store
// CHECK: return
func.func @full_extent_needs_no_fill(%A: memref<4xi32>, %B: memref<4xi32>, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %a = tile.load %A[%c0] extent [%c9] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @base_keeps_its_offset_and_stride
// CHECK: %[[BASE:.*]] = memref.subview %arg0[7] [4] [-2]
// CHECK: memref.subview %[[BASE]][%c1] [2] [1] {{.*}} to memref<2xi32, strided<[-2], offset: ?>>
func.func @base_keeps_its_offset_and_stride(%A: memref<8xi32>, %B: memref<2xi32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = memref.subview %A[7] [4] [-2] : memref<8xi32> to memref<4xi32, strided<[-2], offset: 7>>
  %a = tile.load %odd[%c1] : memref<4xi32, strided<[-2], offset: 7>> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32, strided<[?], offset: ?>>
  return
}

// CHECK-LABEL: @switch_result
// CHECK: %[[RESULT:.*]] = memref.alloc
// CHECK-NEXT: scf.index_switch %arg1{{ *$}}
// CHECK: memref.copy %{{.*}}, %[[RESULT]] :
func.func @switch_result(%A: memref<4xi32>, %which: index) {
  %c0 = arith.constant 0 : index
  %v = scf.index_switch %which -> tensor<2xi32>
  case 1 {
    %a = tile.load %A[%which] : memref<4xi32> -> tensor<2xi32>
    scf.yield %a : tensor<2xi32>
  }
  default {
    %zero = arith.constant dense<0> : tensor<2xi32>
    scf.yield %zero : tensor<2xi32>
  }
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @tiles_within_one_block_of_many
// CHECK: ^bb1:
// CHECK: memref.dealloc
// CHECK-NEXT: cf.br
func.func @tiles_within_one_block_of_many(%A: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.cond_br %c, ^move, ^done
^move:
  %a = tile.load %A[%c0] : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %A[%c1] : tensor<2xi32>, memref<4xi32>
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @each_thread_has_its_buffer
// CHECK: scf.forall
// CHECK: memref.alloc
// CHECK-COUNT-2: memref.dealloc
// CHECK-NEXT: }
func.func @each_thread_has_its_buffer(%A: memref<2x2xi32>) {
  %c0 = arith.constant 0 : index
  scf.forall (%row) in (2) {
    %a = tile.load %A[%row, %c0] : memref<2x2xi32> -> tensor<1x2xi32>
    %b = arith.muli %a, %a : tensor<1x2xi32>
    tile.store %b, %A[%row, %c0] : tensor<1x2xi32>, memref<2x2xi32>
  }
  return
}

// CHECK-LABEL: @condition_hands_a_tile_on
// CHECK: scf.while
// CHECK-NEXT: arith.cmpi
// CHECK-NEXT: scf.condition
func.func @condition_hands_a_tile_on(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %r:3 = scf.while (%x = %a, %y = %b, %i = %c0)
      : (tensor<2xi32>, tensor<2xi32>, index) -> (tensor<2xi32>, tensor<2xi32>, index) {
    %more = arith.cmpi slt, %i, %c3 : index
    scf.condition(%more) %y, %x, %i : tensor<2xi32>, tensor<2xi32>, index
  } do {
  ^bb0(%x: tensor<2xi32>, %y: tensor<2xi32>, %i: index):
    %next = arith.addi %i, %c1 : index
    %rest = arith.subi %x, %y : tensor<2xi32>
    scf.yield %rest, %y, %next : tensor<2xi32>, tensor<2xi32>, index
  }
  tile.store %r#0, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %r#1, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
