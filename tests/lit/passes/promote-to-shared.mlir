// RUN: memproof-opt --promote-to-shared='budget=64 remarks' %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof check %s -p 'promote-to-shared{budget=64}'
// RUN: memproof check %s -p 'promote-to-shared{budget=64}' --barrier=lenient

// Six cells for four threads: two rounds, the last one guarded.
// CHECK-LABEL: @ragged(
// CHECK: workgroup(%[[S:.*]] : memref<6xi32
// CHECK: scf.for
// CHECK: scf.if
// CHECK: memref.store %{{.*}}, %[[S]]
// CHECK: gpu.barrier
// CHECK: memref.load %[[S]]
func.func @ragged(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<6xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// The view bounds an index that depends on data.
// CHECK-LABEL: @by_subview(
// CHECK: workgroup(%{{.*}} : memref<3xi32
func.func @by_subview(%A: memref<2x8xi32> {llvm.noalias}, %I: memref<4xindex>, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %v = memref.subview %A[%bx, 1] [1, 3] [1, 1] : memref<2x8xi32> to memref<3xi32, strided<[1], offset: ?>>
    %i = memref.load %I[%tx] : memref<4xindex>
    %a = memref.load %v[%i] : memref<3xi32, strided<[1], offset: ?>>
    memref.store %a, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// A quotient of the thread id has a small range too.
// CHECK-LABEL: @affine_quotient(
// CHECK: workgroup(
// CHECK: gpu.barrier
func.func @affine_quotient(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %a = affine.load %A[%tx floordiv 2 + %bx * 2] : memref<6xi32>
    memref.store %a, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// The last block's box reaches past the end, so the copy tests its index.
// CHECK-LABEL: @overhang(
// CHECK: workgroup(
// CHECK: arith.cmpi ult, %{{.*}}, %c7
func.func @overhang(%A: memref<7xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %b = arith.muli %bx, %c4 : index
    %s = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %z) -> i32 {
      %i = arith.addi %b, %k : index
      %in = arith.cmpi ult, %i, %c7 : index
      %v = scf.if %in -> i32 {
        %a = memref.load %A[%i] : memref<7xi32>
        scf.yield %a : i32
      } else {
        scf.yield %z : i32
      }
      %n = arith.addi %acc, %v : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// Over the budget: strips, with a barrier on either side of each refill.
// CHECK-LABEL: @refill(
// CHECK: workgroup(%[[S:[a-z0-9]*]] : memref<8xi32
// CHECK: scf.for
// CHECK-NEXT: gpu.barrier
// CHECK: memref.store %{{.*}}, %[[S]]
// CHECK: gpu.barrier
func.func @refill(%A: memref<21xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c21 = arith.constant 21 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %s = scf.for %k = %c0 to %c21 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<21xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// Every cell is written, so all go back.
// CHECK-LABEL: @written(
// CHECK: workgroup(%[[S:[a-z0-9]*]] : memref<4xi32, #gpu.address_space<workgroup>>)
// CHECK-COUNT-2: gpu.barrier
// CHECK: memref.store %{{.*}}, %arg0
func.func @written(%O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.for %k = %c0 to %c3 step %c1 {
      %a = memref.load %O[%bx, %tx] : memref<2x4xi32>
      %n = arith.addi %a, %a : i32
      memref.store %n, %O[%bx, %tx] : memref<2x4xi32>
    }
    gpu.terminator
  }
  return
}

// Flags say which cells were.
// CHECK-LABEL: @partly_written(
// CHECK: workgroup({{.*}}memref<4xi1
func.func @partly_written(%O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %some = arith.cmpi ne, %tx, %c1 : index
    scf.if %some {
      scf.for %k = %c0 to %c3 step %c1 {
        %a = memref.load %O[%bx, %tx] : memref<2x4xi32>
        %n = arith.addi %a, %a : i32
        memref.store %n, %O[%bx, %tx] : memref<2x4xi32>
      }
    }
    gpu.terminator
  }
  return
}

// The result may be the input.
// CHECK-LABEL: @may_alias(
// CHECK-NOT: workgroup(
// WHY: remark: not promoted: 'memref.store' may touch the same memory
func.func @may_alias(%A: memref<6xi32>, %O: memref<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<6xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// The blocks' cells interleave, so each would copy the other's.
// CHECK-LABEL: @gaps(
// CHECK-NOT: workgroup(
// WHY: remark: not promoted: 'memref.store' is in a written tile that another block may share
func.func @gaps(%O: memref<9xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %r = arith.remui %tx, %c4 : index
    %e = arith.muli %r, %c2 : index
    %i = arith.addi %e, %bx : index
    %j = arith.addi %i, %c1 : index
    %never = arith.cmpi eq, %tx, %c7 : index
    scf.if %never {
      memref.store %z, %O[%j] : memref<9xi32>
    }
    scf.for %k = %c0 to %c8 step %c1 {
      %a = memref.load %O[%i] : memref<9xi32>
      %n = arith.addi %a, %a : i32
      memref.store %n, %O[%i] : memref<9xi32>
    }
    gpu.terminator
  }
  return
}

// A barrier in this loop would not be reached by all.
// CHECK-LABEL: @divergent_loop(
// CHECK-NOT: workgroup(
// WHY: remark: not promoted: 'memref.load' needs more shared memory
func.func @divergent_loop(%A: memref<24xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c20 = arith.constant 20 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %len = arith.addi %tx, %c20 : index
    %s = scf.for %k = %c0 to %len step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<24xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// The buffer is gone, and the kernel never reads it.
// CHECK-LABEL: @freed(
// CHECK-NOT: workgroup(
// WHY: remark: not promoted: 'memref.load' has a memref whose other cells may not exist
func.func @freed(%O: memref<2x4xi32> {llvm.noalias}, %p: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0 : i32
  %A = memref.alloc() : memref<6xi32>
  memref.dealloc %A : memref<6xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.if %p {
      %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
        %a = memref.load %A[%k] : memref<6xi32>
        %n = arith.addi %acc, %a : i32
        scf.yield %n : i32
      }
      memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    }
    gpu.terminator
  }
  return
}

// Each cell is read once.
// CHECK-LABEL: @no_reuse(
// CHECK-NOT: workgroup(
// WHY: remark: not promoted: 'memref.load' reads cells that the block does not reuse
func.func @no_reuse(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %a = memref.load %A[%tx] : memref<6xi32>
    memref.store %a, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// A kernel that states its sizes.
// CHECK-LABEL: @kernel(
// CHECK-SAME: workgroup(
// CHECK: gpu.barrier
gpu.module @m {
  gpu.func @kernel(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %z = arith.constant 0 : i32
    %bx = gpu.block_id x
    %tx = gpu.thread_id x
    %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<6xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.return
  }
}
