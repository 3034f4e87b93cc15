// RUN: memproof-opt --merge-allocs %s | FileCheck %s

// CHECK-LABEL: @forall_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: scf.forall
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @forall_is_a_scope(%A: memref<2xi32>) {
  scf.forall (%i) in (2) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @parallel_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: scf.parallel
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @parallel_is_a_scope(%A: memref<6x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  scf.parallel (%i, %j) = (%c1, %c0) to (%c6, %c2) step (%c2, %c1) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i, %j] : memref<6x2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i, %j] : memref<6x2xi32>
  }
  return
}

// CHECK-LABEL: @affine_parallel_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: affine.parallel
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @affine_parallel_is_a_scope(%A: memref<8xi32>) {
  affine.parallel (%i) = (2) to (8) step (3) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<8xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @launch_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: gpu.launch
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @launch_is_a_scope(%A: memref<2x3xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%bx, %tx] : memref<2x3xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%bx, %tx] : memref<2x3xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @unknown_region_is_a_scope(
// CHECK-NOT: memref.alloc
// CHECK: scf.execute_region
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @unknown_region_is_a_scope(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  scf.execute_region {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%c0] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%c0] : memref<2xi32>
    scf.yield
  }
  return
}
