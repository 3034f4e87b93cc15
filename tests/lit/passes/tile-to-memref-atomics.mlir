// RUN: memproof-opt --tile-to-memref %s | FileCheck %s --implicit-check-not=tensor --implicit-check-not=tile.
// RUN: memproof check %s -p tile-to-memref,copy-to-subview

// CHECK-LABEL: @every_operation
// CHECK: memref.atomic_rmw addi
// CHECK: memref.atomic_rmw andi
// CHECK: memref.atomic_rmw ori
// CHECK: memref.atomic_rmw xori
// CHECK: memref.atomic_rmw maxs
// CHECK: memref.atomic_rmw mins
// CHECK: memref.atomic_rmw maxu
// CHECK: memref.atomic_rmw minu
// CHECK: memref.atomic_rmw assign
func.func @every_operation(%A: memref<9xi8>, %x: i8) {
  %v = tensor.splat %x : tensor<1xi8>
  %at0 = arith.constant dense<0> : tensor<1xindex>
  %old0 = tile.atomic_rmw add relaxed %v, %A[%at0] : tensor<1xi8>, memref<9xi8>
  %at1 = arith.constant dense<1> : tensor<1xindex>
  %old1 = tile.atomic_rmw and relaxed %v, %A[%at1] : tensor<1xi8>, memref<9xi8>
  %at2 = arith.constant dense<2> : tensor<1xindex>
  %old2 = tile.atomic_rmw or relaxed %v, %A[%at2] : tensor<1xi8>, memref<9xi8>
  %at3 = arith.constant dense<3> : tensor<1xindex>
  %old3 = tile.atomic_rmw xor relaxed %v, %A[%at3] : tensor<1xi8>, memref<9xi8>
  %at4 = arith.constant dense<4> : tensor<1xindex>
  %old4 = tile.atomic_rmw maxs relaxed %v, %A[%at4] : tensor<1xi8>, memref<9xi8>
  %at5 = arith.constant dense<5> : tensor<1xindex>
  %old5 = tile.atomic_rmw mins relaxed %v, %A[%at5] : tensor<1xi8>, memref<9xi8>
  %at6 = arith.constant dense<6> : tensor<1xindex>
  %old6 = tile.atomic_rmw maxu relaxed %v, %A[%at6] : tensor<1xi8>, memref<9xi8>
  %at7 = arith.constant dense<7> : tensor<1xindex>
  %old7 = tile.atomic_rmw minu relaxed %v, %A[%at7] : tensor<1xi8>, memref<9xi8>
  %at8 = arith.constant dense<8> : tensor<1xindex>
  %old8 = tile.atomic_rmw xchg relaxed %v, %A[%at8] : tensor<1xi8>, memref<9xi8>
  return
}

// CHECK-LABEL: @masked_lanes_and_a_used_result
// CHECK: scf.if
// CHECK: %[[OLD:.*]] = memref.atomic_rmw addi
// CHECK-NEXT: memref.store %[[OLD]]
func.func @masked_lanes_and_a_used_result(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant dense<1> : tensor<2xi32>
  %at = arith.constant dense<[1, 7]> : tensor<2xindex>
  %on = arith.constant dense<[true, false]> : tensor<2xi1>
  %old = tile.atomic_rmw add relaxed %one, %A[%at] mask %on : tensor<2xi32>, memref<2xi32>
  tile.store %old, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @compare_and_swap
// CHECK: memref.generic_atomic_rmw %arg0
// CHECK-NEXT: ^bb0(%[[NOW:.*]]: i32):
// CHECK-NEXT: %[[SAME:.*]] = arith.cmpi eq, %[[NOW]], %arg1
// CHECK-NEXT: arith.select %[[SAME]], %arg2, %[[NOW]]
func.func @compare_and_swap(%A: memref<i32>, %x: i32, %y: i32) -> i32 {
  %expected = tensor.splat %x : tensor<i32>
  %new = tensor.splat %y : tensor<i32>
  %old = tile.atomic_cas acquire %expected, %new, %A[] : tensor<i32>, memref<i32>
  %v = tensor.extract %old[] : tensor<i32>
  return %v : i32
}

// CHECK-LABEL: @data_stays_before_the_release
// CHECK: memref.store %{{.*}}, %{{.*}}[]
// CHECK: memref.atomic_rmw assign
func.func @data_stays_before_the_release(%Data: memref<i32>, %Flag: memref<i32>) {
  %one = arith.constant dense<1> : tensor<i32>
  %root = tile.make_token
  %stored = tile.store %one, %Data[] after %root : tensor<i32>, memref<i32>
  %old, %done = tile.atomic_rmw xchg release %one, %Flag[] after %stored : tensor<i32>, memref<i32>
  return
}

// CHECK-LABEL: @lock
// CHECK: memref.generic_atomic_rmw
// CHECK: memref.store
// CHECK: memref.atomic_rmw assign
func.func @lock(%Data: memref<i32> {llvm.noalias}, %Lock: memref<i32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %was = tile.atomic_cas acquire %zero, %one, %Lock[] : tensor<i32>, memref<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %zero, %Lock[] : tensor<i32>, memref<i32>
  return
}
