// Once lowered, the acquire of a lock would count as its first release.

// RUN: memproof-opt --tile-to-memref=remarks --verify-diagnostics %s | FileCheck %s --check-prefix=KEPT
// KEPT: tile.atomic_cas acquire

// RUN: memproof-opt --tile-to-memref=extra-releases %s | FileCheck %s --implicit-check-not=tile.
// CHECK: memref.generic_atomic_rmw
// CHECK: memref.store
// CHECK: memref.atomic_rmw assign

// expected-remark @+1 {{'tile.atomic_cas' would become a release, ahead of one that may be on the same cell}}
func.func @lock(%Data: memref<i32> {llvm.noalias}, %Lock: memref<i32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  // expected-note @+1 {{see here}}
  %was = tile.atomic_cas acquire %zero, %one, %Lock[] : tensor<i32>, memref<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %zero, %Lock[] : tensor<i32>, memref<i32>
  return
}
