// RUN: memproof-opt --remove-dead-code=remarks %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof check %s -p remove-dead-code

// CHECK-LABEL: @feeds_only_itself
// CHECK-NEXT: affine.for {{.*}} -> (i32) {
// CHECK-NEXT: arith.addi
// CHECK-NEXT: affine.yield
func.func @feeds_only_itself(%A: memref<4xi32>, %x: i32) -> i32 {
  %r:2 = affine.for %i = 0 to 4 iter_args(%dead = %x, %live = %x) -> (i32, i32) {
    %a = affine.load %A[%i] : memref<4xi32>
    %d = arith.muli %dead, %a : i32
    %l = arith.addi %live, %x : i32
    affine.yield %d, %l : i32, i32
  }
  return %r#1 : i32
}

// CHECK-LABEL: @in_while
// CHECK: scf.while ({{[^,]*}}) : (i32) -> i32
// CHECK-NOT: arith.muli
func.func @in_while(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.while (%dead = %x, %i = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sle, %i, %c1 : i32
    scf.condition(%more) %dead, %i : i32, i32
  } do {
  ^bb0(%dead: i32, %i: i32):
    %d = arith.muli %dead, %dead : i32
    %next = arith.addi %i, %c1 : i32
    scf.yield %d, %next : i32, i32
  }
  return %r#1 : i32
}

// CHECK-LABEL: @overwritten
// CHECK-NEXT: memref.store %arg2
// CHECK-NEXT: return
func.func @overwritten(%A: memref<i32>, %x: i32, %y: i32) {
  %unread = memref.alloc() : memref<i32>
  memref.store %x, %unread[] : memref<i32>
  memref.store %x, %A[] : memref<i32>
  memref.store %y, %A[] : memref<i32>
  memref.dealloc %unread : memref<i32>
  return
}

// CHECK-LABEL: @seen_through_alias
// CHECK-COUNT-2: memref.store
// WHY: store kept: 'memref.load' may see it
func.func @seen_through_alias(%A: memref<i32>, %B: memref<i32>, %x: i32) {
  memref.store %x, %A[] : memref<i32>
  %b = memref.load %B[] : memref<i32>
  memref.store %b, %A[] : memref<i32>
  return
}
