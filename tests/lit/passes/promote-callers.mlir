// RUN: memproof-opt --promote-to-shared %s --split-input-file | FileCheck %s

// The load is guarded, so a copy may read a cell that the kernel would not. That
// cell exists only if every caller passes a buffer that is still there.

// CHECK-LABEL: @freed_after_the_call(
// CHECK: workgroup(
func.func @freed_after_the_call(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %works = arith.cmpi ult, %tx, %n : index
    scf.if %works {
      %a = memref.load %A[%c0] : memref<8xi32>
      memref.store %a, %B[%tx] : memref<8xi32>
    }
    gpu.terminator
  }
  return
}
func.func @caller(%B: memref<8xi32>, %n: index) {
  %A = memref.alloc() : memref<8xi32>
  func.call @freed_after_the_call(%A, %B, %n) : (memref<8xi32>, memref<8xi32>, index) -> ()
  memref.dealloc %A : memref<8xi32>
  return
}

// -----

// CHECK-LABEL: @freed_before_the_call(
// CHECK-NOT: workgroup(
// CHECK: return
func.func @freed_before_the_call(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %works = arith.cmpi ult, %tx, %n : index
    scf.if %works {
      %a = memref.load %A[%c0] : memref<8xi32>
      memref.store %a, %B[%tx] : memref<8xi32>
    }
    gpu.terminator
  }
  return
}
func.func @caller(%B: memref<8xi32>, %n: index) {
  %A = memref.alloc() : memref<8xi32>
  memref.dealloc %A : memref<8xi32>
  func.call @freed_before_the_call(%A, %B, %n) : (memref<8xi32>, memref<8xi32>, index) -> ()
  return
}

// -----

// CHECK-LABEL: @called_through_its_address(
// CHECK-NOT: workgroup(
// CHECK: return
func.func @called_through_its_address(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %works = arith.cmpi ult, %tx, %n : index
    scf.if %works {
      %a = memref.load %A[%c0] : memref<8xi32>
      memref.store %a, %B[%tx] : memref<8xi32>
    }
    gpu.terminator
  }
  return
}
func.func @caller(%B: memref<8xi32>, %n: index) {
  %A = memref.alloc() : memref<8xi32>
  memref.dealloc %A : memref<8xi32>
  %f = func.constant @called_through_its_address : (memref<8xi32>, memref<8xi32>, index) -> ()
  func.call_indirect %f(%A, %B, %n) : (memref<8xi32>, memref<8xi32>, index) -> ()
  return
}
