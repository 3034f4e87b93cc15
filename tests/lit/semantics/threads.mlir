// RUN: split-file %s %t && cd %t

// RUN: %exits-1 memproof check shift.mlir | FileCheck %s --check-prefix=RACE
// RACE:      @k: refuted (race)
// RACE-NEXT: shift.mlir:6:7: error: data race on bytes {{4 to 7|0 to 3}} of %A: thread (1, 0, 0) of block (0, 0, 0) writes %A[1]
// RACE:      note: unordered with that, thread (0, 0, 0) of block (0, 0, 0) reads %A[1]
// RACE:      note: a gpu.barrier between them would order them

// RUN: %exits-3 memproof check ids.mlir | FileCheck %s --check-prefix=SIZES
// SIZES: without --grid=X,Y,Z
// RUN: memproof run ids.mlir --grid 1,1,2 --block 2,1,2 --arg 0 | FileCheck %s --check-prefix=IDS
// IDS: %A = [0, 1, 10, 11, 20, 21, 30, 31]
// RUN: %exits-1 memproof check ids.mlir --grid 1,2 --block 2 | FileCheck %s --check-prefix=BLOCKS
// BLOCKS: of block (0, 1, 0)
// BLOCKS: both are the same op, so no barrier can stand between them
// RUN: memproof check ids.mlir --grid 1,2 --block 2 --races=allow-same-value | FileCheck %s --check-prefix=SAME
// SAME:      @k: proved
// SAME-NEXT: assuming --races=allow-same-value

// RUN: memproof check shift.mlir --range n=0:1 | FileCheck %s --check-prefix=HOLDS
// RUN: memproof check sum.mlir -p scf-parallel-loop-tiling | FileCheck %s --check-prefix=HOLDS
// RUN: memproof check launch.mlir -p gpu-kernel-outlining | FileCheck %s --check-prefix=HOLDS
// HOLDS: @k: {{proved|bounded}}

// RUN: memproof run sum.mlir --arg 1,2,3,4,5,6 | FileCheck %s --check-prefix=SUM
// SUM: result 0 = 21

// Any order of a float reduction is the source's, so none can be refuted; but a
// serial sum allows one only.
// RUN: memproof check float-parallel.mlir float-parallel.mlir | FileCheck %s --check-prefix=OPEN
// OPEN: @k: bounded (except reductions that are grouped as trees)
// RUN: %exits-1 memproof check float-serial.mlir float-parallel.mlir | FileCheck %s --check-prefix=VALUE
// VALUE: refuted (value)

// RUN: %exits-1 memproof check scatter.mlir | FileCheck %s --check-prefix=LANES
// LANES: two lanes of one store hit the same bytes

//--- shift.mlir
func.func @k(%A: memref<4xi32>, %x: i32, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
      %next = arith.addi %tx, %c1 : index
      memref.store %x, %A[%tx] : memref<4xi32>
      %y = memref.load %A[%next] : memref<4xi32>
      gpu.terminator
  }
  return
}
//--- ids.mlir
gpu.module @kernels {
  gpu.func @k(%A: memref<4x2xindex>) kernel {
    %x = gpu.thread_id x
    %z = gpu.global_id z
    %v = affine.apply affine_map<()[x, z] -> (z * 10 + x)>()[%x, %z]
    memref.store %v, %A[%z, %x] : memref<4x2xindex>
    gpu.return
  }
}
//--- launch.mlir
func.func @k(%A: memref<2x3xi32>, %B: memref<3x2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c2)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c3, %sz = %c1) {
    %v = memref.load %A[%bz, %ty] : memref<2x3xi32>
    gpu.barrier
    memref.store %v, %B[%ty, %bz] : memref<3x2xi32>
    gpu.terminator
  }
  return
}
//--- sum.mlir
func.func @k(%A: memref<2x3xi32>) -> i32 {
  %r = affine.parallel (%i) = (0) to (2) reduce ("addi") -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %zero = arith.constant 0 : i32
    %row = scf.parallel (%j) = (%c0) to (%c3) step (%c1) init (%zero) -> i32 {
      %x = memref.load %A[%i, %j] : memref<2x3xi32>
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %s = arith.addi %a, %b : i32
        scf.reduce.return %s : i32
      }
    }
    affine.yield %row : i32
  }
  return %r : i32
}
//--- float-parallel.mlir
func.func @k(%A: memref<3xf32>) -> f32 {
  %r = affine.parallel (%i) = (0) to (3) reduce ("addf") -> f32 {
    %x = affine.load %A[%i] : memref<3xf32>
    affine.yield %x : f32
  }
  return %r : f32
}
//--- float-serial.mlir
func.func @k(%A: memref<3xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> f32 {
    %x = affine.load %A[%i] : memref<3xf32>
    %s = arith.addf %sum, %x : f32
    affine.yield %s : f32
  }
  return %r : f32
}
//--- scatter.mlir
func.func @k(%A: memref<1000xi32>, %x: tensor<2xindex>, %v: tensor<2xi32>) {
  %size = arith.constant dense<500> : tensor<2xindex>
  %shift = arith.constant dense<[0, 499]> : tensor<2xindex>
  %low = arith.remui %x, %size : tensor<2xindex>
  %at = arith.addi %low, %shift : tensor<2xindex>
  tile.scatter %v, %A[%at] : tensor<2xi32>, memref<1000xi32>
  return
}
