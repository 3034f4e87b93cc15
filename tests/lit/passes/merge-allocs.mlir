// RUN: memproof-opt --merge-allocs %s | FileCheck %s
// RUN: memproof check %s -p merge-allocs

// CHECK-LABEL: @chain_reuses_the_first
// CHECK: %[[ARENA:.*]] = memref.alloc() {alignment = 16 : i64} : memref<32xi8>
// CHECK: constant 0 :
// CHECK-NEXT: memref.view %[[ARENA]]
// CHECK: constant 16 :
// CHECK-NEXT: memref.view %[[ARENA]]
// CHECK: constant 0 :
// CHECK-NEXT: memref.view %[[ARENA]]
// CHECK-NOT: memref.dealloc
// CHECK: memref.dealloc %[[ARENA]]
// CHECK-NEXT: return
func.func @chain_reuses_the_first(%A: memref<4xi32>) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %z = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  memref.copy %y, %z : memref<4xi32> to memref<4xi32>
  memref.dealloc %x : memref<4xi32>
  memref.copy %z, %A : memref<4xi32> to memref<4xi32>
  memref.dealloc %y : memref<4xi32>
  memref.dealloc %z : memref<4xi32>
  return
}

// CHECK-LABEL: @sizes_and_alignment
// CHECK: memref.alloc() {alignment = 64 : i64} : memref<16xi8>
// CHECK: constant 0 :
// CHECK-NEXT: memref.view {{.*}} to memref<3xi1>
func.func @sizes_and_alignment(%A: memref<3xi1>, %B: memref<1xindex>) {
  %x = memref.alloc() {alignment = 64} : memref<3xi1>
  %y = memref.alloc() : memref<1xindex>
  memref.copy %A, %x : memref<3xi1> to memref<3xi1>
  memref.copy %B, %y : memref<1xindex> to memref<1xindex>
  memref.copy %x, %A : memref<3xi1> to memref<3xi1>
  return
}

// CHECK-LABEL: @alias_extends_a_lifetime
// CHECK: memref<32xi8>
func.func @alias_extends_a_lifetime(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  %p = arith.select %c, %x, %B : memref<4xi32>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %p, %B : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @outer_loop_extends_a_lifetime
// CHECK: memref.alloc() {{.*}} memref<32xi8>
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @outer_loop_extends_a_lifetime(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      memref.copy %x, %A : memref<4xi32> to memref<4xi32>
    }
    %y = memref.alloc() : memref<4xi32>
    memref.copy %B, %y : memref<4xi32> to memref<4xi32>
    memref.dealloc %y : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @unordered_tokens_share_nothing
// CHECK: memref<32xi8>
func.func @unordered_tokens_share_nothing() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<1> : tensor<4xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<4xi32>
  %t = tile.store %v, %x[%c0] after %root : tensor<4xi32>, memref<4xi32>
  memref.dealloc %x : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %u = tile.store %v, %y[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @token_form_loop_is_left_alone
// CHECK-NOT: memref.view
// CHECK: return
func.func @token_form_loop_is_left_alone() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<1> : tensor<4xi32>
  %root = tile.make_token
  scf.for %i = %c0 to %c2 step %c1 {
    %x = memref.alloc() : memref<4xi32>
    %t = tile.store %v, %x[%c0] after %root : tensor<4xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @returned_buffer_is_left_alone
// CHECK-NOT: memref.view
// CHECK: return
func.func @returned_buffer_is_left_alone(%A: memref<4xi32>) -> memref<4xi32> {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  return %y : memref<4xi32>
}

// CHECK-LABEL: @yielded_buffer_is_left_alone
// CHECK-NOT: memref.view
// CHECK: return
func.func @yielded_buffer_is_left_alone(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 iter_args(%previous = %A) -> memref<4xi32> {
    %x = memref.alloc() : memref<4xi32>
    memref.copy %B, %x : memref<4xi32> to memref<4xi32>
    memref.copy %previous, %B : memref<4xi32> to memref<4xi32>
    scf.yield %x : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @ambiguous_dealloc_is_left_alone
// CHECK-NOT: memref.view
// CHECK: return
func.func @ambiguous_dealloc_is_left_alone(%c: i1) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %p = arith.select %c, %x, %y : memref<4xi32>
  memref.dealloc %p : memref<4xi32>
  return
}
