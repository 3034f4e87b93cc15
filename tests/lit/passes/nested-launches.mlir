// Ids, sizes, barriers and workgroup memory belong to the nearest launch.
// RUN: memproof-opt --fold-constants %s | FileCheck %s --check-prefix=FOLD
// RUN: memproof-opt --promote-to-shared=remarks %s 2>&1 >/dev/null | FileCheck %s --check-prefix=PROMOTE
// RUN: memproof-opt --merge-allocs %s | FileCheck %s --check-prefix=MERGE

// FOLD-LABEL: @ids
// FOLD: %[[OUTER:.*]] = gpu.thread_id x
// FOLD: gpu.launch
// FOLD-NEXT: %[[INNER:.*]] = gpu.thread_id x
// FOLD-NEXT: scf.if
// FOLD-NEXT: memref.load %{{.*}}[%[[INNER]]]
// FOLD-NEXT: memref.store %{{.*}}[%[[OUTER]], %[[INNER]]]
// PROMOTE: nothing promoted: 'gpu.launch' may run something else at the same time
// PROMOTE: nothing promoted: 'gpu.launch' has threads and ids of its own
func.func @ids(%A: memref<4xi32> {llvm.noalias}, %B: memref<4x4xi32>, %c: i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %outer = gpu.thread_id x
    gpu.launch blocks(%cx, %cy, %cz) in (%hx = %c1, %hy = %c1, %hz = %c1)
               threads(%ux, %uy, %uz) in (%rx = %c4, %ry = %c1, %rz = %c1) {
      %inner = gpu.thread_id x
      scf.if %c {
        %again = gpu.thread_id x
        %v = memref.load %A[%inner] : memref<4xi32>
        memref.store %v, %B[%outer, %again] : memref<4x4xi32>
      }
      gpu.terminator
    }
    gpu.terminator
  }
  return
}

// The inner barrier does not end the reads of %a by other outer threads.
// MERGE-LABEL: @barriers
// MERGE: workgroup(%{{.*}} : memref<32xi8, 3>)
func.func @barriers(%B: memref<4xi32>, %x: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%a : memref<4xi32, 3>, %b : memref<4xi32, 3>) {
    memref.store %x, %a[%tx] : memref<4xi32, 3>
    gpu.barrier
    gpu.launch blocks(%cx, %cy, %cz) in (%hx = %c1, %hy = %c1, %hz = %c1)
               threads(%ux, %uy, %uz) in (%rx = %c1, %ry = %c1, %rz = %c1) {
      %v = memref.load %a[%c1] : memref<4xi32, 3>
      memref.store %v, %B[%tx] : memref<4xi32>
      gpu.barrier
      gpu.terminator
    }
    memref.store %x, %b[%tx] : memref<4xi32, 3>
    gpu.terminator
  }
  return
}

// FOLD-LABEL: @sizes
// FOLD: %[[FOUR:.*]] = arith.constant 4 : index
// FOLD: memref.store %[[FOUR]]
gpu.module @kernels {
  gpu.func @sizes(%A: memref<4xindex>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %size = gpu.block_dim x
      memref.store %size, %A[%tx] : memref<4xindex>
      gpu.terminator
    }
    gpu.return
  }
}
