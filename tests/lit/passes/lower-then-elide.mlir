// RUN: memproof-opt --tile-to-memref --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p tile-to-memref,copy-to-subview

// The tile of A is read again after A is written; that of B is not.
// CHECK-LABEL: @one_of_two_snapshots_stays
// CHECK: %[[A:.*]] = memref.subview %arg0
// CHECK: memref.copy %[[A]], %[[T1:[^ ]*]] :
// CHECK: %[[B:.*]] = memref.subview %arg1
// CHECK-NOT: memref.copy
// CHECK: memref.load %[[T1]][
// CHECK: memref.load %[[B]][
func.func @one_of_two_snapshots_stays(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %t1 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %t2 = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %t3 = arith.addi %t1, %t2 : tensor<2xi32>
  tile.store %t3, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %t4 = arith.addi %t1, %t3 : tensor<2xi32>
  tile.store %t4, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @ragged_move_needs_no_buffer
// CHECK-NOT: memref.alloc
// CHECK: memref.copy
// CHECK-NEXT: return
func.func @ragged_move_needs_no_buffer(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] extent [%n] : tensor<4xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @padding_is_read
// CHECK: memref.alloc
// CHECK-COUNT-2: memref.copy
func.func @padding_is_read(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// Only the lanes that are stored are computed, so the padding is never read.
// CHECK-LABEL: @ragged_sum_reads_in_place
// CHECK: %[[A:.*]] = memref.subview %arg0[%c0] [%[[N:.*]]] [1]
// CHECK: %[[B:.*]] = memref.subview %arg1[%c0] [%[[N]]] [1]
// CHECK-NOT: memref.copy
// CHECK: scf.for {{.*}} to %[[N]] step
// CHECK-NEXT: memref.load %[[A]][
// CHECK-NEXT: memref.load %[[B]][
func.func @ragged_sum_reads_in_place(%A: memref<?xi32>, %B: memref<?xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<?xi32> -> tensor<4xi32>
  %b = tile.load %B[%c0] extent [%n] : memref<?xi32> -> tensor<4xi32>
  %sum = arith.addi %a, %b : tensor<4xi32>
  tile.store %sum, %A[%c0] extent [%n] : tensor<4xi32>, memref<?xi32>
  return
}

// Where the store does not run, its extent may be poison.
// CHECK-LABEL: @conditional_store_needs_all_lanes
// CHECK: scf.for {{.*}} to %c4
// CHECK: scf.if
func.func @conditional_store_needs_all_lanes(%A: memref<4xi32>, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %rest = arith.addi %n, %n overflow<nsw> : index
  %a = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  %sum = arith.addi %a, %a : tensor<4xi32>
  scf.if %c {
    tile.store %sum, %A[%c0] extent [%rest] : tensor<4xi32>, memref<4xi32>
  }
  return
}
