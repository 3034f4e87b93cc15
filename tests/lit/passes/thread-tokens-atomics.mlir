// RUN: memproof-opt --thread-tokens %s | FileCheck %s

// CHECK-LABEL: @release_waits_for_every_set(
// CHECK: %[[DATA:[^ ,:)]+]] = tile.store
// CHECK: release {{.*}} after %[[DATA]] :
func.func @release_waits_for_every_set(%A: memref<2xi32> {llvm.noalias},
                                       %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %old = tile.atomic_rmw xchg release %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}

// CHECK-LABEL: @everything_waits_for_an_acquire(
// CHECK: , %[[FLAG:[^ ,:)]+]] = tile.atomic_rmw
// CHECK: tile.load {{.*}} after %[[FLAG]] :
func.func @everything_waits_for_an_acquire(%A: memref<2xi32> {llvm.noalias},
                                           %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %old = tile.atomic_rmw or acquire %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @relaxed_orders_only_its_set(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @relaxed_orders_only_its_set(%A: memref<2xi32> {llvm.noalias},
                                       %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %old = tile.atomic_rmw add relaxed %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @atomic_waits_for_loads(
// CHECK: , %[[READ:[^ ,:)]+]] = tile.load
// CHECK: tile.atomic_rmw {{.*}} after %[[READ]] :
func.func @atomic_waits_for_loads(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %old = tile.atomic_rmw add relaxed %u, %A[%at] : tensor<1xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @acquire_in_a_branch(
// CHECK: %[[IF:[^ ,:)]+]] = scf.if {{.*}} -> (!tile.token)
// CHECK: tile.load {{.*}} after %[[IF]] :
func.func @acquire_in_a_branch(%A: memref<2xi32> {llvm.noalias},
                               %Flag: memref<1xi32> {llvm.noalias},
                               %c: i1) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  scf.if %c {
    %old = tile.atomic_rmw or acquire %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @release_after_parallel_stores(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK: %[[LOOP:[^ ,:)]+]] = scf.for
// CHECK:   tile.store {{.*}} after %[[ROOT]] :
// CHECK: release {{.*}} after %[[LOOP]] :
func.func @release_after_parallel_stores(%A: memref<4xi32> {llvm.noalias},
                                         %Flag: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  scf.for %i = %c0 to %c4 step %c2 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  %old = tile.atomic_rmw xchg release %u, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}
