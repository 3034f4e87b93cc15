// RUN: memproof-opt %s | memproof-opt --mlir-print-op-generic | memproof-opt | FileCheck %s

// CHECK-LABEL: @program_order
func.func @program_order(%A: memref<8x8xi32>, %B: memref<?xi32>, %i: index, %pad: i32) {
  // CHECK: tile.load %arg0[%arg2, %arg2] : memref<8x8xi32> -> tensor<4x4xi32>
  %a = tile.load %A[%i, %i] : memref<8x8xi32> -> tensor<4x4xi32>
  // CHECK: %[[B:.*]] = tile.load %arg1[%arg2] extent [%arg2] other(%arg3 : i32) : memref<?xi32> -> tensor<4xi32>
  %b = tile.load %B[%i] extent [%i] other(%pad : i32) : memref<?xi32> -> tensor<4xi32>
  // CHECK: tile.store %[[B]], %arg1[%arg2] extent [%arg2] : tensor<4xi32>, memref<?xi32>
  tile.store %b, %B[%i] extent [%i] : tensor<4xi32>, memref<?xi32>
  return
}

// CHECK-LABEL: @tokens
func.func @tokens(%A: memref<8xi32>, %i: index, %at: tensor<4xindex>, %m: tensor<4xi1>, %pad: i32) {
  // CHECK: %[[ROOT:.*]] = tile.make_token
  %root = tile.make_token
  // CHECK: %[[V:.*]], %[[T1:.*]] = tile.load %arg0[%arg1] after %[[ROOT]] :
  %v, %t1 = tile.load %A[%i] after %root : memref<8xi32> -> tensor<4xi32>
  // CHECK: %[[T2:.*]] = tile.store %[[V]], %arg0[%arg1] after %[[T1]] :
  %t2 = tile.store %v, %A[%i] after %t1 : tensor<4xi32>, memref<8xi32>
  // CHECK: tile.join_tokens %[[T1]], %[[T2]]
  %t3 = tile.join_tokens %t1, %t2
  // CHECK: tile.gather %arg0[%arg2] mask %arg3 other(%arg4 : i32) after
  %g, %t4 = tile.gather %A[%at] mask %m other(%pad : i32) after %t3 : memref<8xi32> -> tensor<4xi32>
  // CHECK: tile.scatter %{{.*}}, %arg0[%arg2] after
  %t5 = tile.scatter %g, %A[%at] after %t4 : tensor<4xi32>, memref<8xi32>
  // CHECK: tile.atomic_rmw add release %[[V]], %arg0[%arg2] mask %arg3 after
  %o, %t6 = tile.atomic_rmw add release %v, %A[%at] mask %m after %t5 : tensor<4xi32>, memref<8xi32>
  // CHECK: tile.atomic_cas acq_rel %{{.*}}, %[[V]], %arg0[%arg2] after
  %p, %t7 = tile.atomic_cas acq_rel %o, %v, %A[%at] after %t6 : tensor<4xi32>, memref<8xi32>
  return
}

// CHECK-LABEL: @wrapped
func.func @wrapped(%A: memref<8x?xi32>, %i: index, %pad: i32, %root: !tile.token) {
  // CHECK: %[[A:.*]], %[[READ:.*]] = tile.load_wrapped %arg0[%arg1, %arg1] wrap 1 extent [%arg1, %arg1] other(%arg2 : i32) after %arg3 :
  %a, %read = tile.load_wrapped %A[%i, %i] wrap 1 extent [%i, %i] other(%pad : i32) after %root : memref<8x?xi32> -> tensor<2x4xi32>
  // CHECK: tile.store_wrapped %[[A]], %arg0[%arg1, %arg1] wrap 0 after %[[READ]] :
  %done = tile.store_wrapped %a, %A[%i, %i] wrap 0 after %read : tensor<2x4xi32>, memref<8x?xi32>
  return
}
