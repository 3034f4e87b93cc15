// RUN: memproof-opt --merge-allocs=lift-slices %s | FileCheck %s

// CHECK-LABEL: @forall_is_lifted(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
// CHECK: scf.forall
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc
// CHECK-NEXT: return
func.func @forall_is_lifted(%A: memref<2xi32>) {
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

// CHECK-LABEL: @parallel_is_lifted(
// CHECK: memref.alloc() {{.*}} : memref<48xi8>
// CHECK: scf.parallel
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc
// CHECK-NEXT: return
func.func @parallel_is_lifted(%A: memref<6x2xi32>) {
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

// CHECK-LABEL: @affine_parallel_is_lifted(
// CHECK: memref.alloc() {{.*}} : memref<16xi8>
// CHECK: affine.parallel
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc
// CHECK-NEXT: return
func.func @affine_parallel_is_lifted(%A: memref<8xi32>) {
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

// CHECK-LABEL: @launch_is_lifted(
// CHECK: memref.alloc() {{.*}} : memref<48xi8>
// CHECK: gpu.launch
// CHECK-NOT: memref.alloc
// CHECK: memref.dealloc
// CHECK-NEXT: return
func.func @launch_is_lifted(%A: memref<2x3xi32>) {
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

// CHECK-LABEL: @nested_parallel_loops_are_lifted(
// CHECK: memref.alloc() {{.*}} : memref<48xi8>
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @nested_parallel_loops_are_lifted(%A: memref<2x3xi32>) {
  scf.forall (%i) in (2) {
    scf.forall (%j) in (3) {
      %x = memref.alloc() : memref<i32>
      %y = memref.alloc() : memref<i32>
      %a = memref.load %A[%i, %j] : memref<2x3xi32>
      memref.store %a, %x[] : memref<i32>
      memref.copy %x, %y : memref<i32> to memref<i32>
      %b = memref.load %y[] : memref<i32>
      memref.store %b, %A[%i, %j] : memref<2x3xi32>
    }
  }
  return
}

// CHECK-LABEL: @dynamic_thread_count_is_not_lifted(
// CHECK-NOT: memref.alloc
// CHECK: scf.forall
// CHECK-NEXT: memref.alloc() {{.*}} : memref<8xi8>
func.func @dynamic_thread_count_is_not_lifted(%A: memref<?xi32>, %n: index) {
  scf.forall (%i) in (%n) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<?xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @slices_reuse_a_dead_buffer(
// CHECK: %[[ARENA:[^ ,:)]+]] = memref.alloc() {{.*}} : memref<6400xi8>
// CHECK-NOT: memref.alloc
// CHECK: memref.view %[[ARENA]]{{.*}} to memref<8x100xf32>
// CHECK-NOT: memref.alloc
// CHECK: %[[SLICES:[^ ,:)]+]] = memref.view %[[ARENA]]{{.*}} to memref<6400xi8>
// CHECK: scf.forall (%[[THREAD:[^ ,:)]+]])
// CHECK:   %[[STRIDE:[^ ,:)]+]] = arith.constant 800 :
// CHECK:   %[[BASE:[^ ,:)]+]] = arith.muli %[[THREAD]], %[[STRIDE]]
// CHECK:   memref.view %[[SLICES]][%[[BASE]]]
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @slices_reuse_a_dead_buffer(%A: memref<8x100xf32>) {
  %dead = memref.alloc() : memref<8x100xf32>
  memref.copy %A, %dead : memref<8x100xf32> to memref<8x100xf32>
  memref.copy %dead, %A : memref<8x100xf32> to memref<8x100xf32>
  scf.forall (%i) in (8) {
    %row = memref.subview %A[%i, 0] [1, 100] [1, 1] : memref<8x100xf32> to memref<100xf32, strided<[1], offset: ?>>
    %x = memref.alloc() : memref<100xf32>
    %y = memref.alloc() : memref<100xf32>
    memref.copy %row, %x : memref<100xf32, strided<[1], offset: ?>> to memref<100xf32>
    memref.copy %x, %y : memref<100xf32> to memref<100xf32>
    memref.copy %y, %row : memref<100xf32> to memref<100xf32, strided<[1], offset: ?>>
  }
  return
}
