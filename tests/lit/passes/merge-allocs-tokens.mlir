// RUN: memproof-opt --merge-allocs %s | FileCheck %s

// CHECK-LABEL: @token_orders_two_buffers(
// CHECK: memref.alloc() {{.*}} : memref<8xi8>
func.func @token_orders_two_buffers() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %y0 = tile.store %v, %y[%c0] after %x2 : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @token_misses_the_last_access(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
func.func @token_misses_the_last_access() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %y0 = tile.store %v, %y[%c0] after %x0 : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @token_leaves_a_branch(
// CHECK: memref.alloc() {{.*}} : memref<8xi8>
func.func @token_leaves_a_branch(%c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %end = scf.if %c -> !tile.token {
    %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
    %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
    scf.yield %x2 : !tile.token
  } else {
    scf.yield %root : !tile.token
  }
  %y0 = tile.store %v, %y[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @token_lost_in_one_arm(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
func.func @token_lost_in_one_arm(%c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %end = scf.if %c -> !tile.token {
    scf.yield %x2 : !tile.token
  } else {
    scf.yield %root : !tile.token
  }
  %y0 = tile.store %v, %y[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @token_collects_every_trip(
// CHECK: memref.alloc() {{.*}} : memref<8xi8>
func.func @token_collects_every_trip() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %filled = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%all = %filled) -> !tile.token {
    %a, %read = tile.load %x[%c0] after %filled : memref<2xi32> -> tensor<2xi32>
    %more = tile.join_tokens %all, %read
    scf.yield %more : !tile.token
  }
  %y0 = tile.store %v, %y[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @token_of_the_last_trip_only(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
func.func @token_of_the_last_trip_only() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %filled = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%all = %filled) -> !tile.token {
    %a, %read = tile.load %x[%c0] after %filled : memref<2xi32> -> tensor<2xi32>
    scf.yield %read : !tile.token
  }
  %y0 = tile.store %v, %y[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @order_through_a_buffer_that_may_be_skipped(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
func.func @order_through_a_buffer_that_may_be_skipped(%c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %z = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %end = scf.if %c -> !tile.token {
    %y0 = tile.store %v, %y[%c0] after %x2 : tensor<2xi32>, memref<2xi32>
    %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
    scf.yield %y2 : !tile.token
  } else {
    scf.yield %root : !tile.token
  }
  %z0 = tile.store %v, %z[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %z1, %z2 = tile.load %z[%c0] after %z0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @parallel_op_orders_tokens(
// CHECK: memref.alloc() {{.*}} : memref<8xi8>
func.func @parallel_op_orders_tokens() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  scf.forall (%i) in (2) {
  }
  %y0 = tile.store %v, %y[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @loop_in_token_form_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: scf.for
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @loop_in_token_form_is_a_scope() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  scf.for %i = %c0 to %c2 step %c1 {
    %x = memref.alloc() : memref<2xi32>
    %y = memref.alloc() : memref<2xi32>
    %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
    %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
    %y0 = tile.store %v, %y[%c0] after %x2 : tensor<2xi32>, memref<2xi32>
    %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  }
  return
}
