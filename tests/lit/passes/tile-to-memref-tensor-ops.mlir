// The oracle does not import tensor.insert, so FileCheck alone covers that.
// RUN: memproof check %s -p tile-to-memref --entry splat_needs_no_buffer
// RUN: memproof-opt --tile-to-memref %s | FileCheck %s --implicit-check-not=tensor

// CHECK-LABEL: @splat_needs_no_buffer
// CHECK-NOT: memref.alloc
// CHECK: memref.store %arg1
func.func @splat_needs_no_buffer(%A: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %xs = tensor.splat %x : tensor<2xi32>
  tile.store %xs, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK-LABEL: @single_lanes
// CHECK-COUNT-2: memref.store %arg0
// CHECK: memref.copy %{{.*}}, %[[CHANGED:[^ ]*]] :
// CHECK: memref.store %arg1, %[[CHANGED]][
// CHECK: %[[LANE:.*]] = memref.load %[[CHANGED]][%arg2]
// CHECK: return %[[LANE]]
func.func @single_lanes(%x: i32, %y: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %both = tensor.from_elements %x, %x : tensor<2xi32>
  %changed = tensor.insert %y into %both[%c0] : tensor<2xi32>
  %lane = tensor.extract %changed[%i] : tensor<2xi32>
  return %lane : i32
}
