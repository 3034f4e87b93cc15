// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview

// CHECK-LABEL: @views_follow_the_new_layout
// CHECK-NOT: memref.alloc
// CHECK: %[[ROW:.*]] = memref.subview {{.*}} to memref<2xi32, strided<[1], offset: 9>>
// CHECK-NEXT: memref.load %[[ROW]]
// CHECK-NEXT: return
func.func @views_follow_the_new_layout(%A: memref<4x4xi32>, %i: index) -> i32 {
  %from = memref.subview %A[1, 1] [2, 2] [1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 5>>
  %t = memref.alloc() : memref<2x2xi32>
  memref.copy %from, %t : memref<2x2xi32, strided<[4, 1], offset: 5>> to memref<2x2xi32>
  %row = memref.subview %t[1, 0] [1, 2] [1, 1] : memref<2x2xi32> to memref<2xi32, strided<[1], offset: 2>>
  %v = memref.load %row[%i] : memref<2xi32, strided<[1], offset: 2>>
  memref.dealloc %t : memref<2x2xi32>
  return %v : i32
}

// CHECK-LABEL: @chain_of_copies
// CHECK-NEXT: memref.copy %arg0, %arg1
// CHECK-NEXT: return
func.func @chain_of_copies(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>) {
  %t = memref.alloc() : memref<2xi32>
  %u = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.copy %t, %u : memref<2xi32> to memref<2xi32>
  memref.copy %u, %B : memref<2xi32> to memref<2xi32>
  return
}

// CHECK-LABEL: @consumer_may_overlap
// CHECK: %[[T:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[T]]
// CHECK-NEXT: memref.copy %[[T]], %arg1
func.func @consumer_may_overlap(%A: memref<2xi32>, %B: memref<2xi32>) {
  %t = memref.alloc() : memref<2xi32>
  %u = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.copy %t, %u : memref<2xi32> to memref<2xi32>
  memref.copy %u, %B : memref<2xi32> to memref<2xi32>
  return
}

// CHECK-LABEL: @write_after_the_last_read
// CHECK-NOT: memref.copy
// CHECK: memref.load %arg0
func.func @write_after_the_last_read(%A: memref<2xi32>, %i: index, %c: i1) {
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  scf.if %c {
    %v = memref.load %t[%i] : memref<2xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %A[%i] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @write_on_the_back_edge
// CHECK: memref.copy
func.func @write_on_the_back_edge(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %v = memref.load %t[%c0] : memref<2xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %A[%c0] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @copied_anew_in_each_iteration
// CHECK-NOT: memref.copy
// CHECK: memref.load %arg0
func.func @copied_anew_in_each_iteration(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.copy %A, %t : memref<2xi32> to memref<2xi32>
    %v = memref.load %t[%c0] : memref<2xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %A[%c0] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @source_is_freed
// CHECK: memref.copy
func.func @source_is_freed(%x: i32) -> i32 {
  %s = memref.alloc() : memref<i32>
  %t = memref.alloc() : memref<i32>
  memref.store %x, %s[] : memref<i32>
  memref.copy %s, %t : memref<i32> to memref<i32>
  memref.dealloc %s : memref<i32>
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @release_in_between
// CHECK: memref.copy
func.func @release_in_between(%A: memref<i32> {llvm.noalias}, %Flag: memref<i32>, %x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  memref.copy %A, %t : memref<i32> to memref<i32>
  %old = memref.atomic_rmw assign %x, %Flag[] : (i32, memref<i32>) -> i32
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @another_thread_writes
// CHECK: memref.copy
func.func @another_thread_writes(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  scf.forall (%i) in (2) {
    %j = arith.subi %c1, %i : index
    %v = memref.load %t[%j] : memref<2xi32>
    memref.store %v, %A[%i] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @buffer_is_written
// CHECK: memref.copy
func.func @buffer_is_written(%A: memref<2xi32>, %i: index, %j: index, %x: i32) -> i32 {
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.store %x, %t[%i] : memref<2xi32>
  %v = memref.load %t[%j] : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @buffer_only_feeds_itself
// CHECK-NOT: memref.{{alloc|copy|load|store}}
// CHECK-NOT: scf.for
// CHECK: return
func.func @buffer_only_feeds_itself(%A: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : memref<i32>
  memref.copy %A, %t : memref<i32> to memref<i32>
  scf.for %i = %c0 to %c2 step %c1 {
    %v = memref.load %t[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %t[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @buffer_only_decides_a_branch
// CHECK: memref.copy
func.func @buffer_only_decides_a_branch(%A: memref<i1>, %x: i1) {
  %t = memref.alloc() : memref<i1>
  memref.copy %A, %t : memref<i1> to memref<i1>
  memref.store %x, %A[] : memref<i1>
  %v = memref.load %t[] : memref<i1>
  scf.if %v {
    memref.store %v, %A[] : memref<i1>
  }
  return
}
