// RUN: memproof-opt --tile-to-memref %s | FileCheck %s --implicit-check-not=tensor --implicit-check-not=tile.
// RUN: memproof check %s -p tile-to-memref,copy-to-subview

// CHECK-LABEL: @side_by_side
// CHECK: %[[HEAD:.*]] = memref.subview %arg0[%c0, %c3] [2, 1] [1, 1]
// CHECK: %[[TAIL:.*]] = memref.subview %arg0[%c0, %c0{{.*}}] [2, 2] [1, 1]
// CHECK: %[[T:.*]] = memref.alloc
// CHECK: %[[LEFT:.*]] = memref.subview %[[T]][0, 0] [2, 1]
// CHECK: memref.copy %[[HEAD]], %[[LEFT]]
// CHECK: %[[RIGHT:.*]] = memref.subview %[[T]][0, 1] [2, 2]
// CHECK: memref.copy %[[TAIL]], %[[RIGHT]]
func.func @side_by_side(%A: memref<2x4xi32>, %B: memref<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = tile.load_wrapped %A[%c0, %c3] wrap 1 : memref<2x4xi32> -> tensor<2x3xi32>
  tile.store %a, %B[%c0, %c0] : tensor<2x3xi32>, memref<2x3xi32>
  return
}

// CHECK-LABEL: @stacked_store_from_a_negative_offset
// CHECK: memref.subview %arg1[%c2, %c0] [1, 2]
// CHECK: memref.subview %arg1[%c0{{.*}}, %c0] [1, 2]
// CHECK-COUNT-2: memref.copy
func.func @stacked_store_from_a_negative_offset(%A: memref<2x2xi32>, %B: memref<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %back = arith.constant -1 : index
  %a = tile.load %A[%c0, %c0] : memref<2x2xi32> -> tensor<2x2xi32>
  tile.store_wrapped %a, %B[%back, %c0] wrap 0 : tensor<2x2xi32>, memref<3x2xi32>
  return
}

// CHECK-LABEL: @ends_at_the_wrap_point
// CHECK: memref.subview %arg0[%c2] [2] [1]
// CHECK-COUNT-2: memref.copy
// CHECK-NOT: memref.copy
func.func @ends_at_the_wrap_point(%A: memref<4xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %a = tile.load_wrapped %A[%c6] wrap 0 : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @counter_stays_below_the_wrap_point
// CHECK-NOT: arith.remsi
// CHECK-COUNT-2: memref.copy
// CHECK-NOT: memref.copy
func.func @counter_stays_below_the_wrap_point(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c2 {
    %a = tile.load_wrapped %A[%i] wrap 0 : memref<4xi32> -> tensor<2xi32>
    tile.store %a, %B[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// The second copy is empty if the first takes all the lanes.
// CHECK-LABEL: @unknown_offset
// CHECK: arith.remsi %arg2
// CHECK: %[[HEAD:.*]] = arith.minsi
// CHECK: memref.subview %arg0[%{{.*}}] [%[[HEAD]]]
// CHECK: %[[TAIL:.*]] = arith.subi %c2{{.*}}, %[[HEAD]]
// CHECK: memref.subview %arg0[%c0{{.*}}] [%[[TAIL]]]
func.func @unknown_offset(%A: memref<4xi32> {llvm.noalias}, %B: memref<2xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %a = tile.load_wrapped %A[%i] wrap 0 : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @ring_that_may_be_empty
// CHECK: %[[SIZE:.*]] = memref.dim %arg0
// CHECK: %[[DIVISOR:.*]] = arith.maxsi %[[SIZE]], %c1
// CHECK: arith.remsi %{{.*}}, %[[DIVISOR]]
// CHECK: memref.store %arg3
func.func @ring_that_may_be_empty(%A: memref<?xi32> {llvm.noalias}, %B: memref<2xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = tile.load_wrapped %A[%c2] wrap 0 extent [%n] other(%pad : i32) : memref<?xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// Only the inputs that switch all lanes off are defined.
// CHECK-LABEL: @poison_offset
// CHECK: arith.cmpi eq
// CHECK: arith.select
func.func @poison_offset(%A: memref<4xi32>, %n: index) {
  %nowhere = ub.poison : index
  %one = arith.constant dense<1> : tensor<2xi32>
  tile.store_wrapped %one, %A[%nowhere] wrap 0 extent [%n] : tensor<2xi32>, memref<4xi32>
  return
}
