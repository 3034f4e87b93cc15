// RUN: memproof-opt --thread-tokens %s | FileCheck %s

// CHECK-LABEL: @back_edge_and_exit(
// CHECK: %[[LOOP:[^ ,:)]+]] = scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = {{.*}}) -> (!tile.token)
// CHECK:   %[[STORED:[^ ,:)]+]] = tile.store {{.*}} after %[[PREVIOUS]] :
// CHECK:   scf.yield %[[STORED]] :
// CHECK: tile.load {{.*}} after %[[LOOP]] :
func.func @back_edge_and_exit(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @no_dead_tokens(
// CHECK: %[[STORED:[^ ,:)]+]] = tile.store
// CHECK-NOT: !tile.token
// CHECK: tile.load {{.*}} after %[[STORED]] :
// CHECK-NOT: else
// CHECK: return
func.func @no_dead_tokens(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.if %c {
      %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
    }
  }
  return
}

// CHECK-LABEL: @one_token_through_a_nest(
// CHECK-COUNT-2: scf.for {{.*}} -> (!tile.token)
// CHECK-NOT: join
// CHECK: return
func.func @one_token_through_a_nest(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
      tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
    }
  }
  return
}

// CHECK-LABEL: @parallel_store(
// CHECK: %[[BEFORE:[^ ,:)]+]] = tile.store
// CHECK: %[[LOOP:[^ ,:)]+]] = scf.for {{.*}} iter_args(%[[ALL:[^ ,:)]+]] = 
// CHECK:   %[[STORED:[^ ,:)]+]] = tile.store {{.*}} after %[[BEFORE]] :
// CHECK:   tile.join_tokens %[[ALL]], %[[STORED]]
// CHECK: tile.load {{.*}} after %[[LOOP]] :
func.func @parallel_store(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<8xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %offset = arith.muli %i, %c2 : index
    tile.store %v, %A[%offset] : tensor<2xi32>, memref<8xi32>
  }
  %a = tile.load %A[%c6] : memref<8xi32> -> tensor<2xi32>
  return
}

// CHECK-LABEL: @parallel_update_in_place(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: , %[[READ:[^ ,:)]+]] = tile.load {{.*}} after %[[ROOT]] :
// CHECK: tile.store {{.*}} after %[[READ]] :
func.func @parallel_update_in_place(%A: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %n step %c2 {
    %a = tile.load %A[%i] : memref<?xi32> -> tensor<2xi32>
    %sum = arith.addi %a, %v : tensor<2xi32>
    tile.store %sum, %A[%i] : tensor<2xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @parallel_nest_through_subviews(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @parallel_nest_through_subviews(%A: memref<4x4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %sq = arith.constant dense<1> : tensor<2x2xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    scf.for %j = %c0 to %c4 step %c2 {
      %W = memref.subview %A[%i, %j] [2, 2] [1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: ?>>
      tile.store %sq, %W[%c0, %c0] : tensor<2x2xi32>, memref<2x2xi32, strided<[4, 1], offset: ?>>
    }
  }
  return
}

// CHECK-LABEL: @parallel_flat_nest(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @parallel_flat_nest(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c4 step %c2 {
      %row = arith.muli %i, %c4 : index
      %offset = arith.addi %row, %j : index
      tile.store %v, %A[%offset] : tensor<2xi32>, memref<8xi32>
    }
  }
  return
}

// CHECK-LABEL: @buffer_of_one_trip(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @buffer_of_one_trip() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %X = memref.alloc() : memref<2xi32>
    tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
    memref.dealloc %X : memref<2xi32>
  }
  return
}

// CHECK-LABEL: @loop_of_one_trip(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @loop_of_one_trip(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c2 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<2xi32>
  }
  return
}

// CHECK-LABEL: @halved_counter_is_ordered(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = 
// CHECK:   tile.store {{.*}} after %[[PREVIOUS]] :
func.func @halved_counter_is_ordered(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %next = arith.addi %i, %c1 : index
    %half = arith.divui %next, %c2 : index
    tile.store %u, %A[%half] : tensor<1xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @overlapping_tiles_are_ordered(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = 
// CHECK:   tile.store {{.*}} after %[[PREVIOUS]] :
func.func @overlapping_tiles_are_ordered(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @zero_stride_is_ordered(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = 
// CHECK:   tile.store {{.*}} after %[[PREVIOUS]] :
func.func @zero_stride_is_ordered(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    tile.store %u, %A[%i] : tensor<1xi32>, memref<4xi32, strided<[?]>>
  }
  return
}

// CHECK-LABEL: @wrapping_index_is_ordered(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = 
// CHECK:   tile.store {{.*}} after %[[PREVIOUS]] :
func.func @wrapping_index_is_ordered(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %big = arith.constant 0x4000000000000000 : index
  %end = arith.constant 0x4000000000000001 : index
  scf.for %i = %c0 to %end step %big {
    %offset = arith.muli %i, %c4 : index
    tile.store %v, %A[%offset] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @aliasing_load_keeps_stores_ordered(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] = 
// CHECK:   , %[[READ:[^ ,:)]+]] = tile.load {{.*}} after %[[PREVIOUS]] :
// CHECK:   tile.store {{.*}} after %[[READ]] :
func.func @aliasing_load_keeps_stores_ordered(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c2 {
    %b = tile.load %B[%i] : memref<4xi32> -> tensor<2xi32>
    tile.store %b, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @parallel_store_waits_for_a_wider_set(
// CHECK: , %[[READ:[^ ,:)]+]] = tile.load
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[READ]] :
func.func @parallel_store_waits_for_a_wider_set(%A: memref<4xi32> {llvm.noalias},
                                                %B: memref<4xi32> {llvm.noalias},
                                                %c: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %p = tile.load %P[%c0] : memref<4xi32> -> tensor<4xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}
