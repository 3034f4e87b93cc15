// RUN: memproof-opt --thread-tokens %s | FileCheck %s

// CHECK-LABEL: @disjoint_ranges(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: %[[LOW:[^ ,:)]+]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: %[[HIGH:[^ ,:)]+]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.load {{.*}} after %[[HIGH]] :
// CHECK: %[[BOTH:[^ ,:)]+]] = tile.join_tokens %[[LOW]], %[[HIGH]]
// CHECK: tile.load {{.*}} after %[[BOTH]] :
func.func @disjoint_ranges(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %A[%c2] : tensor<2xi32>, memref<4xi32>
  %high = tile.load %A[%c2] : memref<4xi32> -> tensor<2xi32>
  %middle = tile.load %A[%c1] : memref<4xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @ranges_that_share_a_cell(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @ranges_that_share_a_cell(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %A[%c1] : tensor<2xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @disjoint_columns(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @disjoint_columns(%A: memref<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %sq = arith.constant dense<1> : tensor<2x2xi32>
  %Right = memref.subview %A[0, 2] [2, 2] [1, 1] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 2>>
  tile.store %sq, %A[%c0, %c0] : tensor<2x2xi32>, memref<2x4xi32>
  tile.store %sq, %Right[%c0, %c0] : tensor<2x2xi32>, memref<2x2xi32, strided<[4, 1], offset: 2>>
  return
}

// CHECK-LABEL: @disjoint_views_of_an_arena(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: %[[X:[^ ,:)]+]] = tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[X]] :
func.func @disjoint_views_of_an_arena(%Arena: memref<16xi8> {llvm.align = 4}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %X = memref.view %Arena[%c0][] : memref<16xi8> to memref<2xi32>
  %Y = memref.view %Arena[%c8][] : memref<16xi8> to memref<2xi32>
  %Z = memref.view %Arena[%c4][] : memref<16xi8> to memref<1xi32>
  tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %Y[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %u, %Z[%c0] : tensor<1xi32>, memref<1xi32>
  return
}

// CHECK-LABEL: @constant_extent_and_lanes(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: tile.scatter {{.*}} after %[[ROOT]] :
func.func @constant_extent_and_lanes(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xindex>
  tile.store %v, %A[%c0] extent [%c1] : tensor<2xi32>, memref<2xi32>
  tile.scatter %u, %A[%one] : tensor<1xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @ranges_of_two_arguments(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @ranges_of_two_arguments(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %B[%c2] : tensor<2xi32>, memref<4xi32>
  return
}

// CHECK-LABEL: @ranges_of_a_self_overlapping_argument(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @ranges_of_a_self_overlapping_argument(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  tile.store %u, %A[%c0] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  tile.store %u, %A[%c2] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  return
}

// CHECK-LABEL: @ranges_through_a_select_of_views(
// CHECK: %[[FIRST:[^ ,:)]+]] = tile.store
// CHECK: tile.store {{.*}} after %[[FIRST]] :
func.func @ranges_through_a_select_of_views(%A: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %Low = memref.subview %A[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %High = memref.subview %A[%c2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %P = arith.select %c, %Low, %High : memref<2xi32, strided<[1], offset: ?>>
  tile.store %v, %A[%c2] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>
  return
}
