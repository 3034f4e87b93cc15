// A copy is in flight until its wait, a barrier object is one for all trips,
// and a shuffle needs the lanes that reach it.
// RUN: memproof-opt --unroll-loops=remarks %s 2>%t | FileCheck %s --check-prefix=UNROLL
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof-opt --merge-allocs %s | FileCheck %s --check-prefix=MERGE
// RUN: memproof-opt --hoist-invariants %s | FileCheck %s --check-prefix=HOIST
// RUN: memproof-opt --remove-dead-code %s | FileCheck %s --check-prefix=DEAD
// RUN: memproof check %s -p kernel-O2,merge-allocs,copy-to-subview

!group = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>

// UNROLL-LABEL: @barrier_object
// UNROLL: scf.for
// UNROLL-NEXT: nvgpu.mbarrier.create
// WHY: not unrolled: 'nvgpu.mbarrier.create' may give all trips the same workgroup memory
func.func @barrier_object(%out: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    scf.for %i = %c0 to %c2 step %c1 {
      %object = nvgpu.mbarrier.create -> !group
      %first = arith.cmpi eq, %i, %c0 : index
      nvgpu.mbarrier.init %object[%c0], %c1, predicate = %first : !group
      %token = nvgpu.mbarrier.arrive %object[%c0] : !group -> !nvgpu.mbarrier.token
      memref.store %x, %out[%i] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}

// No op names %sent after the start, but the transfer still reads it.
// MERGE-LABEL: @in_flight
// MERGE: %[[SENT:.*]] = memref.alloc() : memref<1xi32>
// MERGE: memref.dma_start %[[SENT]]
// DEAD-LABEL: @in_flight
// DEAD: memref.store
// DEAD-NEXT: memref.dma_start
// DEAD: memref.dma_wait
func.func @in_flight(%out: memref<1xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tag = memref.alloca() : memref<1xi32>
  %sent = memref.alloc() : memref<1xi32>
  memref.store %x, %sent[%c0] : memref<1xi32>
  memref.dma_start %sent[%c0], %out[%c0], %c1, %tag[%c0] : memref<1xi32>, memref<1xi32>, memref<1xi32>
  %later = memref.alloc() : memref<1xi32>
  memref.store %y, %later[%c0] : memref<1xi32>
  %v = memref.load %later[%c0] : memref<1xi32>
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  return %v : i32
}

// The shuffle is `Pure` and invariant, but with one lane it must not run.
// HOIST-LABEL: @idle_shuffle
// HOIST: scf.for
// HOIST-NEXT: gpu.shuffle
func.func @idle_shuffle(%out: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %offset = arith.constant 1 : i32
  %width = arith.constant 2 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %x, %out[%c0] : memref<1xi32>
    scf.for %i = %c0 to %tx step %c1 {
      %other, %valid = gpu.shuffle xor %x, %offset, %width : i32
      memref.store %other, %out[%c0] : memref<1xi32>
    }
    gpu.terminator
  }
  return
}
