// RUN: memproof-opt --merge-allocs %s | FileCheck %s

// CHECK-LABEL: @workgroup_bytes_across_a_barrier(
// CHECK: workgroup(%{{[^ ]*}} : memref<8xi8, #gpu.address_space<workgroup>>)
func.func @workgroup_bytes_across_a_barrier(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    gpu.barrier
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @workgroup_bytes_without_a_barrier(
// CHECK: workgroup(%{{[^ ]*}} : memref<16xi8, #gpu.address_space<workgroup>>)
func.func @workgroup_bytes_without_a_barrier(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @workgroup_barrier_ends_each_trip(
// CHECK: workgroup(%{{[^ ]*}} : memref<8xi8, #gpu.address_space<workgroup>>)
func.func @workgroup_barrier_ends_each_trip(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    scf.for %i = %c0 to %c2 step %c1 {
      %x0 = memref.load %A[%tx] : memref<2xi32>
      memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
      memref.store %x1, %A[%tx] : memref<2xi32>
      gpu.barrier
    }
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @workgroup_barrier_may_be_skipped(
// CHECK: workgroup(%{{[^ ]*}} : memref<16xi8, #gpu.address_space<workgroup>>)
func.func @workgroup_barrier_may_be_skipped(%A: memref<2xi32>, %c: i1) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    scf.if %c {
      gpu.barrier
    }
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @workgroup_buffers_in_one_loop(
// CHECK: workgroup(%{{[^ ]*}} : memref<16xi8, #gpu.address_space<workgroup>>)
func.func @workgroup_buffers_in_one_loop(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    scf.for %i = %c0 to %c2 step %c1 {
      %x0 = memref.load %A[%tx] : memref<2xi32>
      memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
      memref.store %x1, %A[%tx] : memref<2xi32>
      gpu.barrier
      %y0 = memref.load %A[%tx] : memref<2xi32>
      memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
      memref.store %y1, %A[%tx] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @kernel(
// CHECK-SAME: workgroup(%{{[^ ]*}} : memref<8xi8, #gpu.address_space<workgroup>> {llvm.align = 32 : i64}) private(
gpu.module @kernels {
  gpu.func @kernel(%A: memref<2xi32>)
      workgroup(%x: memref<2xi32, #gpu.address_space<workgroup>>, %y: memref<2xi32, #gpu.address_space<workgroup>> {llvm.align = 32 : i64})
      private(%own: memref<i32, #gpu.address_space<private>>)
      kernel attributes {known_block_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %c1 = arith.constant 1 : index
    %tx = gpu.thread_id x
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    gpu.barrier
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.return
  }
}
