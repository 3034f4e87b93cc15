// RUN: memproof-opt --thread-tokens %s | FileCheck %s

// Loops that count in a narrow type. One that carries no token has unordered
// iterations.

// CHECK-LABEL: @cast_then_scaled(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @cast_then_scaled(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %four = arith.constant 4 : index
  scf.for %j = %c0 to %n step %c1 : i32 {
    %i = arith.index_cast %j : i32 to index
    %at = arith.muli %i, %four : index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// The sum may wrap around, but takes no value twice.
// CHECK-LABEL: @sum_wraps_but_stays_distinct(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @sum_wraps_but_stays_distinct(
    %A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %k: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %four = arith.constant 4 : index
  scf.for %j = %c0 to %n step %c1 : i32 {
    %s = arith.addi %j, %k : i32
    %i = arith.index_cast %s : i32 to index
    %at = arith.muli %i, %four : index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @base_computed_in_the_loop(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @base_computed_in_the_loop(
    %A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %p: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c128 = arith.constant 128 : i32
  %four = arith.constant 4 : index
  scf.for %j = %c0 to %n step %c1 : i32 {
    %b = arith.muli %p, %c128 : i32
    %base = arith.index_cast %b : i32 to index
    %i = arith.index_cast %j : i32 to index
    %o = arith.muli %i, %four : index
    %at = arith.addi %base, %o : index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @product_is_bounded(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @product_is_bounded(%A: memref<?xi32>, %v: tensor<4xi32>, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %c100 = arith.constant 100 : i32
  scf.for %j = %c0 to %c100 step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @product_has_nsw(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @product_has_nsw(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 overflow<nsw> : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// The offset would be negative, and so out of bounds, before it came around.
// CHECK-LABEL: @product_is_always_in_bounds(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @product_is_always_in_bounds(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// Iterations 0 and 2^30 have one offset, and those between may store nothing.
// CHECK-LABEL: @product_may_wrap(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @product_may_wrap(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @product_may_wrap_under_a_branch(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @product_may_wrap_under_a_branch(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %k: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_cast %o : i32 to index
    %c = arith.cmpi ult, %o, %k : i32
    scf.if %c {
      tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
    }
  }
  return
}

// CHECK-LABEL: @product_jumps_around(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @product_jumps_around(%A: memref<?xi32>, %v: tensor<4xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c1073741824 = arith.constant 1073741824 : i32
  scf.for %j = %c0 to %c5 step %c1 : i32 {
    %o = arith.muli %j, %c1073741824 : i32
    %p = arith.addi %o, %o : i32
    %q = arith.addi %p, %p : i32
    %at = arith.index_cast %q : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @unsigned_cast_of_the_counter(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @unsigned_cast_of_the_counter(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c4 : i32 {
    %at = arith.index_castui %j : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// No offset is negative, so all of them may be in bounds.
// CHECK-LABEL: @unsigned_cast_may_wrap(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @unsigned_cast_may_wrap(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_castui %o : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @unsigned_cast_into_a_small_buffer(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @unsigned_cast_into_a_small_buffer(%A: memref<1024xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_castui %o : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<1024xi32>
  }
  return
}

// Zero extension adds 2^32 to a negative counter.
// CHECK-LABEL: @signed_and_unsigned_casts_meet(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @signed_and_unsigned_casts_meet(
    %A: memref<?xi32>, %v: tensor<4xi32>, %m: i32, %n: i32, %b: index, %e: index) {
  %c4 = arith.constant 4 : i32
  %far = arith.constant 0x100000004 : index
  scf.for %j = %m to %n step %c4 : i32 {
    %s = arith.index_cast %j : i32 to index
    %u = arith.index_castui %j : i32 to index
    %at = arith.addi %s, %far : index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
    tile.store %v, %A[%u] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @truncated_counter(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @truncated_counter(%A: memref<?xi32>, %v: tensor<4xi32>, %e: index) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c512 = arith.constant 512 : i32
  scf.for %j = %c0 to %c512 step %c4 : i32 {
    %o = arith.trunci %j : i32 to i8
    %at = arith.index_castui %o : i8 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @step_is_a_power_of_two(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @step_is_a_power_of_two(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c4 : i32 {
    %at = arith.index_cast %j : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// The counter may step past the largest integer.
// CHECK-LABEL: @counter_may_wrap(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @counter_may_wrap(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c6 = arith.constant 6 : i32
  scf.for %j = %c0 to %n step %c6 : i32 {
    %at = arith.index_cast %j : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @counter_may_wrap_but_is_in_bounds(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @counter_may_wrap_but_is_in_bounds(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c6 = arith.constant 6 : i32
  scf.for %j = %c0 to %n step %c6 : i32 {
    %at = arith.index_cast %j : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @unsigned_loop(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @unsigned_loop(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  scf.for unsigned %j = %c0 to %n step %c4 : i32 {
    %at = arith.index_cast %j : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @tiles_overlap(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @tiles_overlap(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  scf.for %j = %c0 to %n step %c2 : i32 {
    %at = arith.index_cast %j : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @lanes_computed_in_i32(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.{{store|scatter}} {{.*}} after %[[ROOT]] :
func.func @lanes_computed_in_i32(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %lanes = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  scf.for %j = %c0 to %n step %c4 : i32 {
    %first = tensor.splat %j : tensor<4xi32>
    %all = arith.addi %first, %lanes : tensor<4xi32>
    %at = arith.index_cast %all : tensor<4xi32> to tensor<4xindex>
    tile.scatter %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// CHECK-LABEL: @lanes_overlap(
// CHECK: scf.for {{.*}} iter_args(%[[PREVIOUS:[^ ,:)]+]] =
// CHECK:   tile.{{store|scatter}} {{.*}} after %[[PREVIOUS]] :
func.func @lanes_overlap(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %lanes = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  scf.for %j = %c0 to %n step %c2 : i32 {
    %first = tensor.splat %j : tensor<4xi32>
    %all = arith.addi %first, %lanes : tensor<4xi32>
    %at = arith.index_cast %all : tensor<4xi32> to tensor<4xindex>
    tile.scatter %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}

// The inner counter is bounded, and fits in one step of the outer.
// CHECK-LABEL: @nest_in_i8(
// CHECK: %[[ROOT:[^ ,:)]+]] = tile.make_token
// CHECK-NOT: iter_args
// CHECK: tile.store {{.*}} after %[[ROOT]] :
func.func @nest_in_i8(%A: memref<?xi32>, %v: tensor<4xi32>, %e: index) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : i8
  %c4 = arith.constant 4 : i8
  %c8 = arith.constant 8 : i8
  scf.for %i = %c0 to %c3 step %c1 : i8 {
    scf.for %j = %c0 to %c8 step %c4 : i8 {
      %row = arith.muli %i, %c8 : i8
      %o = arith.addi %row, %j : i8
      %at = arith.index_cast %o : i8 to index
      tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
    }
  }
  return
}
