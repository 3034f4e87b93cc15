// What a caller, or a thread beside it, can tell of the copy into a tile.
// RUN: memproof-opt --split-input-file --promote-to-shared=remarks %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// Without %p, nothing reads the freed argument.
// CHECK-LABEL: @freed_before
// CHECK-NOT: workgroup(
// WHY: not promoted: 'memref.load' has a memref whose other cells may not exist
func.func @freed_before(%A: memref<i32>, %O: memref<4xi32> {llvm.noalias}, %p: i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  memref.dealloc %A : memref<i32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.if %p {
      %v = memref.load %A[] : memref<i32>
      memref.store %v, %O[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @freed_after
// CHECK: workgroup(
func.func @freed_after(%A: memref<i32>, %O: memref<4xi32> {llvm.noalias}, %p: i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.if %p {
      %v = memref.load %A[] : memref<i32>
      memref.store %v, %O[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  memref.dealloc %A : memref<i32>
  return
}

// -----

// CHECK-LABEL: @freed_by_caller
// CHECK-NOT: workgroup(
// WHY: not promoted: 'memref.load' has a memref whose other cells may not exist
func.func @freed_by_caller(%A: memref<i32>, %O: memref<4xi32> {llvm.noalias}) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = memref.load %O[%c1] : memref<4xi32>
  %p = arith.trunci %first : i32 to i1
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.if %p {
      %v = memref.load %A[] : memref<i32>
      memref.store %v, %O[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}
func.func @caller(%A: memref<i32>, %O: memref<4xi32> {llvm.noalias}) {
  memref.dealloc %A : memref<i32>
  call @freed_by_caller(%A, %O) : (memref<i32>, memref<4xi32>) -> ()
  return
}

// -----

// The copy would read %A before the acquire.
// CHECK-LABEL: @acquire
// CHECK-NOT: workgroup(
// WHY: nothing promoted: 'memref.atomic_rmw' orders memory
func.func @acquire(%A: memref<i32>, %F: memref<i32> {llvm.noalias},
                   %O: memref<4xi32> {llvm.noalias}, %x: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %old = memref.atomic_rmw addi %x, %F[] : (i32, memref<i32>) -> i32
    %v = memref.load %A[] : memref<i32>
    memref.store %v, %O[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// Nothing outside the block can pair with this one.
// CHECK-LABEL: @atomic_in_block
// CHECK: workgroup(%{{[^ ]*}} : memref<i32, 3>, %
func.func @atomic_in_block(%A: memref<i32>, %O: memref<4xi32> {llvm.noalias}, %x: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%count : memref<i32, 3>) {
    %old = memref.atomic_rmw assign %x, %count[] : (i32, memref<i32, 3>) -> i32
    %v = memref.load %A[] : memref<i32>
    memref.store %v, %O[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

// Without %p, %A is touched only after the callee's acquire.
// CHECK-LABEL: @acquire_in_callee
// CHECK-NOT: workgroup(
// WHY: not promoted: 'memref.atomic_rmw' orders memory
func.func @acquire_in_callee(%A: memref<i32>, %F: memref<i32> {llvm.noalias},
                             %O: memref<4xi32> {llvm.noalias}, %p: i1) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    scf.if %p {
      %v = memref.load %A[] : memref<i32>
      memref.store %v, %O[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  call @lock(%F) : (memref<i32>) -> ()
  %w = memref.load %A[] : memref<i32>
  return %w : i32
}
func.func private @lock(%F: memref<i32>) {
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw assign %one, %F[] : (i32, memref<i32>) -> i32
  return
}
