// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview

// CHECK-LABEL: @threads_update_their_own_cells
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @threads_update_their_own_cells(%A: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.forall (%i) in (4) {
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}

// A serial loop would be safe.
// CHECK-LABEL: @threads_read_a_neighbour
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @threads_read_a_neighbour(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %t[%next] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @launch_updates_in_place
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @launch_updates_in_place(%A: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %v = memref.load %t[%i] : memref<4xi32>
    gpu.barrier
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @launch_mirrors_in_place
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @launch_mirrors_in_place(%A: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %j = arith.subi %c3, %i : index
    %v = memref.load %t[%j] : memref<4xi32>
    memref.store %v, %A[%i] : memref<4xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @private_copy_in_each_iteration
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @private_copy_in_each_iteration(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  %c3 = arith.constant 3 : index
  scf.forall (%i) in (4) {
    %t = memref.alloc() : memref<4xi32>
    memref.copy %A, %t : memref<4xi32> to memref<4xi32>
    %j = arith.subi %c3, %i : index
    %v = memref.load %t[%j] : memref<4xi32>
    memref.store %v, %B[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @barrier_and_a_source_that_nobody_writes
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @barrier_and_a_source_that_nobody_writes(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %t = memref.alloc() : memref<4xi32>
    memref.copy %A, %t : memref<4xi32> to memref<4xi32>
    gpu.barrier
    %j = arith.subi %c3, %i : index
    %v = memref.load %t[%j] : memref<4xi32>
    memref.store %v, %B[%i] : memref<4xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @workgroup_memory_is_apart
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @workgroup_memory_is_apart(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%shared : memref<2xi32, #gpu.address_space<workgroup>>) {
    %t = memref.alloc() : memref<2xi32>
    memref.copy %A, %t : memref<2xi32> to memref<2xi32>
    gpu.barrier
    %v = memref.load %t[%i] : memref<2xi32>
    memref.store %v, %shared[%i] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  return
}

// The store follows the last read in the text, but not in another thread.
// CHECK-LABEL: @barrier_lets_a_later_store_in
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @barrier_lets_a_later_store_in(%A: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %t = memref.alloc() : memref<4xi32>
    memref.copy %A, %t : memref<4xi32> to memref<4xi32>
    gpu.barrier
    %j = arith.subi %c3, %i : index
    %v = memref.load %t[%j] : memref<4xi32>
    memref.store %v, %A[%i] : memref<4xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @release_and_a_source_of_the_threads_own
// CHECK-NOT: memref.copy
// CHECK: return
func.func @release_and_a_source_of_the_threads_own(%Flag: memref<i32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %A = memref.alloca() : memref<4xi32>
  memref.store %x, %A[%c0] : memref<4xi32>
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %old = memref.atomic_rmw assign %x, %Flag[] : (i32, memref<i32>) -> i32
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}
