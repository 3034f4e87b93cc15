// No pass drops a call, an assertion, an atomic or a free, or moves an access across one.
// RUN: memproof-opt --copy-to-subview --merge-allocs --kernel-O2=disable=unroll-loops %s | FileCheck %s

memref.global @shared : memref<i32> = dense<0>
func.func private @keep(memref<i32>)
func.func private @tick()

// @tick may read and write both the global and what @keep was given.
// CHECK-LABEL: @external_call
// CHECK-COUNT-2: memref.store
// CHECK-NEXT: call @tick
// CHECK-COUNT-2: memref.load
// CHECK-COUNT-2: memref.store
func.func @external_call(%A: memref<i32> {llvm.noalias}, %x: i32) {
  %G = memref.get_global @shared : memref<i32>
  call @keep(%A) : (memref<i32>) -> ()
  memref.store %x, %A[] : memref<i32>
  memref.store %x, %G[] : memref<i32>
  call @tick() : () -> ()
  %a = memref.load %A[] : memref<i32>
  %g = memref.load %G[] : memref<i32>
  memref.store %g, %A[] : memref<i32>
  memref.store %a, %G[] : memref<i32>
  return
}

// CHECK-LABEL: @copy_before_call
// CHECK: memref.copy
func.func @copy_before_call() -> i32 {
  %G = memref.get_global @shared : memref<i32>
  %t = memref.alloca() : memref<i32>
  memref.copy %G, %t : memref<i32> to memref<i32>
  call @tick() : () -> ()
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

// One changes nothing, and the other's cell is overwritten.
// CHECK-LABEL: @unused_atomics
// CHECK: memref.atomic_rmw addi
// CHECK: memref.generic_atomic_rmw
func.func @unused_atomics(%A: memref<i32>, %x: i32) {
  %zero = arith.constant 0 : i32
  %a = memref.atomic_rmw addi %zero, %A[] : (i32, memref<i32>) -> i32
  %b = memref.generic_atomic_rmw %A[] : memref<i32> {
  ^bb0(%now: i32):
    memref.atomic_yield %x : i32
  }
  memref.store %x, %A[] : memref<i32>
  return
}

// The assertion aborts where the load or the division would be undefined.
// CHECK-LABEL: @assertion
// CHECK: affine.for
// CHECK-NEXT: cf.assert
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.divui
func.func @assertion(%A: memref<4xi32>, %B: memref<4xi32> {llvm.noalias}, %i: index,
                     %x: i32, %y: i32, %ok: i1) {
  affine.for %k = 0 to 4 {
    cf.assert %ok, "in range"
    %v = memref.load %A[%i] : memref<4xi32>
    %q = arith.divui %x, %y : i32
    %s = arith.addi %v, %q : i32
    affine.store %s, %B[%k] : memref<4xi32>
  }
  return
}

// To free one half frees the other.
// CHECK-LABEL: @freed_source
// CHECK: memref.copy
// CHECK: memref.dealloc
func.func @freed_source(%A: memref<4xi32>, %i: index) -> i32 {
  %low = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %high = memref.subview %A[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %t = memref.alloca() : memref<2xi32>
  memref.copy %high, %t : memref<2xi32, strided<[1], offset: 2>> to memref<2xi32>
  memref.dealloc %low : memref<2xi32, strided<[1]>>
  %v = memref.load %t[%i] : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @reallocated_source
// CHECK: memref.copy
// CHECK: memref.realloc
func.func @reallocated_source(%A: memref<2xi32>, %i: index) -> i32 {
  %t = memref.alloca() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  %unused = memref.realloc %A : memref<2xi32> to memref<4xi32>
  %v = memref.load %t[%i] : memref<2xi32>
  return %v : i32
}
