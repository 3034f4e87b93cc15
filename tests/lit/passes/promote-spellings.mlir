// Matmuls of 8x8, spelt in other ways. Each loads 1024 cells before promotion.
// RUN: memproof cost %s -p promote-to-shared | FileCheck %s
// RUN: memproof check %s -p kernel-O2

// CHECK-LABEL: @narrow_indices
// CHECK: global_loads 1024 256
func.func @narrow_indices(%A: memref<64xi32> {llvm.noalias}, %B: memref<64xi32> {llvm.noalias}, %C: memref<64xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c2,%gy=%c2,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c4,%sz=%c1) {
    %bxi = arith.index_cast %bx : index to i32
    %byi = arith.index_cast %by : index to i32
    %txi = arith.index_cast %tx : index to i32
    %tyi = arith.index_cast %ty : index to i32
    %sxi = arith.index_cast %sx : index to i32
    %syi = arith.index_cast %sy : index to i32
    %n = arith.constant 8 : i32
    %one = arith.constant 1 : i32
    %z = arith.constant 0 : i32
    %r0 = arith.muli %byi, %syi  : i32
    %r = arith.addi %r0, %tyi  : i32
    %k0 = arith.muli %bxi, %sxi  : i32
    %c = arith.addi %k0, %txi  : i32
    %rn = arith.muli %r, %n  : i32
    %s = scf.for %kk = %c0 to %c8 step %c1 iter_args(%acc = %z) -> i32 {
      %k = arith.index_cast %kk : index to i32
      %ai = arith.addi %rn, %k  : i32
      %kn = arith.muli %k, %n  : i32
      %bi = arith.addi %kn, %c  : i32
      %ax = arith.index_cast %ai : i32 to index
      %bxx = arith.index_cast %bi : i32 to index
      %a = memref.load %A[%ax] : memref<64xi32>
      %b = memref.load %B[%bxx] : memref<64xi32>
      %p = arith.muli %a, %b : i32
      %q = arith.addi %acc, %p : i32
      scf.yield %q : i32 }
      %ci = arith.addi %rn, %c : i32
      %cx = arith.index_cast %ci : i32 to index
      memref.store %s, %C[%cx] : memref<64xi32>
      gpu.terminator
    }
    return
  }

// CHECK-LABEL: @one_dimensional
// CHECK: global_loads 1024 576
func.func @one_dimensional(%A: memref<8x8xi32> {llvm.noalias}, %B: memref<8x8xi32> {llvm.noalias}, %C: memref<8x8xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c8,%gy=%c1,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c8,%sy=%c1,%sz=%c1) {
    %g0 = arith.muli %bx, %sx : index
    %g = arith.addi %g0, %tx : index
    %r = arith.divui %g, %c8 : index
    %c = arith.remui %g, %c8 : index
    %z = arith.constant 0 : i32
    %s = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%r, %k] : memref<8x8xi32>
      %b = memref.load %B[%k, %c] : memref<8x8xi32>
      %p = arith.muli %a, %b : i32
      %q = arith.addi %acc, %p : i32
      scf.yield %q : i32 }
      memref.store %s, %C[%r, %c] : memref<8x8xi32>
      gpu.terminator
    }
    return
  }

// CHECK-LABEL: @shifts
// CHECK: global_loads 1024 256
func.func @shifts(%A: memref<8x8xi32> {llvm.noalias}, %B: memref<8x8xi32> {llvm.noalias}, %C: memref<8x8xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c2,%gy=%c2,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c4,%sz=%c1) {
    %r0 = arith.shli %by, %c2 : index
    %r = arith.addi %r0, %ty : index
    %k0 = arith.shli %bx, %c2 : index
    %c = arith.addi %k0, %tx : index
    %z = arith.constant 0 : i32
    %s = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%r, %k] : memref<8x8xi32>
      %b = memref.load %B[%k, %c] : memref<8x8xi32>
      %p = arith.muli %a, %b : i32
      %q = arith.addi %acc, %p : i32
      scf.yield %q : i32 }
      memref.store %s, %C[%r, %c] : memref<8x8xi32>
      gpu.terminator
    }
    return
  }

// CHECK-LABEL: @index_dialect
// CHECK: global_loads 1024 256
func.func @index_dialect(%A: memref<8x8xi32> {llvm.noalias}, %B: memref<8x8xi32> {llvm.noalias}, %C: memref<8x8xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c2,%gy=%c2,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c4,%sz=%c1) {
    %r0 = index.mul %by, %sy
    %r = index.add %r0, %ty
    %k0 = index.mul %bx, %sx
    %c = index.add %k0, %tx
    %z = arith.constant 0 : i32
    %s = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%r, %k] : memref<8x8xi32>
      %b = memref.load %B[%k, %c] : memref<8x8xi32>
      %p = arith.muli %a, %b : i32
      %q = arith.addi %acc, %p : i32
      scf.yield %q : i32 }
      memref.store %s, %C[%r, %c] : memref<8x8xi32>
      gpu.terminator
    }
    return
  }
