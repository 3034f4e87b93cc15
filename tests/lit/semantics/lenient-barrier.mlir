// RUN: split-file %s %t && cd %t

// Threads arrive in steps 1, 1, 2, 2, are released, and end in step 3.
// RUN: memproof run late.mlir --barrier=lenient --arg 0 | FileCheck %s --check-prefix=LATE
// LATE: barriers 6, steps 3
// RUN: memproof run late.mlir --arg 0 | FileCheck %s --check-prefix=STRICT
// STRICT: barriers 4{{$}}

// Thread t first goes round a loop t times: an empty loop is one branch, and each
// further trip another. So they arrive in steps 2, 1, 2, 3.
// RUN: memproof run staggered.mlir --barrier=lenient | FileCheck %s --check-prefix=STAGGERED
// STAGGERED: barriers 8, steps 4

// A thread that has ended blocks nobody, and what it did is ordered.
// RUN: %exits-1 memproof check early.mlir | FileCheck %s --check-prefix=DIVERGES
// DIVERGES: barrier divergence: thread (0, 0, 0) of block (0, 0, 0) waits here, but thread (1, 0, 0) of block (0, 0, 0) has ended
// RUN: memproof check early.mlir --barrier=lenient | FileCheck %s --check-prefix=LENIENT
// LENIENT:      @k: proved
// LENIENT-NEXT: assuming --barrier=lenient
// RUN: memproof run early.mlir --barrier=lenient --arg 0 --arg 9 | FileCheck %s --check-prefix=EARLY
// EARLY: %A = [9, 9]
// EARLY: barriers 2, steps 4

//--- late.mlir
gpu.module @kernels {
  gpu.func @k(%A: memref<4xindex>) kernel
      attributes {known_grid_size = array<i32: 1, 1, 1>, known_block_size = array<i32: 4, 1, 1>} {
    %t = gpu.thread_id x
    %c2 = arith.constant 2 : index
    %low = arith.cmpi ult, %t, %c2 : index
    scf.if %low {
      memref.store %t, %A[%t] : memref<4xindex>
    }
    gpu.barrier
    gpu.return
  }
}
//--- staggered.mlir
gpu.module @kernels {
  gpu.func @k() kernel
      attributes {known_grid_size = array<i32: 1, 1, 1>, known_block_size = array<i32: 4, 1, 1>} {
    %t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %t step %c1 {
    }
    gpu.barrier
    gpu.return
  }
}
//--- early.mlir
gpu.module @kernels {
  gpu.func @k(%A: memref<2xi32>, %x: i32) kernel
      attributes {known_grid_size = array<i32: 1, 1, 1>, known_block_size = array<i32: 2, 1, 1>} {
    %t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %first = arith.cmpi eq, %t, %c0 : index
    scf.if %first {
      gpu.barrier
      %v = memref.load %A[%c1] : memref<2xi32>
      memref.store %v, %A[%c0] : memref<2xi32>
    } else {
      memref.store %x, %A[%c1] : memref<2xi32>
    }
    gpu.return
  }
}
