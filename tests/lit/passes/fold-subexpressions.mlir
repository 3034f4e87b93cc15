// RUN: memproof-opt --fold-constants %s | FileCheck %s

// The second masked reduction repeats the first, but not the unmasked one.
// CHECK-LABEL: @masks
// CHECK: %[[ALL:.*]] = vector.reduction
// CHECK: %[[SOME:.*]] = vector.mask %arg1 { vector.reduction
// CHECK-NEXT: return %[[ALL]], %[[SOME]], %[[SOME]]
func.func @masks(%v: vector<4xi32>, %m: vector<4xi1>) -> (i32, i32, i32) {
  %a = vector.reduction <add>, %v : vector<4xi32> into i32
  %b = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %c = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %a, %b, %c : i32, i32, i32
}

#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @nested_bodies
// CHECK: %[[I:.*]] = linalg.index 0
// CHECK-NOT: linalg.index
// CHECK: linalg.generic
// CHECK: %[[J:.*]] = linalg.index 0
// CHECK: arith.subi %[[J]], %[[I]]
// CHECK: tensor.extract %{{.*}}[%[[I]]]
func.func @nested_bodies(%B: memref<2xindex>, %e: tensor<3xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%B : memref<2xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %again = linalg.index 0 : index
    %t = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%e : tensor<3xindex>) {
    ^bb0(%p: index):
      %j = linalg.index 0 : index
      %d = arith.subi %j, %i : index
      linalg.yield %d : index
    } -> tensor<3xindex>
    %x = tensor.extract %t[%again] : tensor<3xindex>
    linalg.yield %x : index
  }
  return
}

// CHECK-LABEL: @pads_that_load
// CHECK: %[[BEFORE:.*]] = tensor.pad
// CHECK-NOT: tensor.pad
// CHECK: memref.store
// CHECK: %[[AFTER:.*]] = tensor.pad
// CHECK: return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
func.func @pads_that_load(%A: memref<i32>, %t: tensor<1xi32>, %x: i32)
    -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  %q = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  memref.store %x, %A[] : memref<i32>
  %r = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  return %p, %q, %r : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @pad_that_stores
// CHECK: memref.load
// CHECK: tensor.pad
// CHECK: memref.store
// CHECK: memref.load
func.func @pad_that_stores(%A: memref<i32>, %t: tensor<1xi32>, %x: i32) -> (i32, i32) {
  %a = memref.load %A[] : memref<i32>
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    memref.store %x, %A[] : memref<i32>
    tensor.yield %x : i32
  } : tensor<1xi32> to tensor<2xi32>
  %b = memref.load %A[] : memref<i32>
  return %a, %b : i32, i32
}

// Fewer lanes may be active in the branch.
// CHECK-LABEL: @active_lanes
// CHECK: gpu.subgroup_broadcast
// CHECK: scf.if
// CHECK-NEXT: gpu.subgroup_broadcast
func.func @active_lanes(%A: memref<i32>, %x: i32, %c: i1) -> i32 {
  %a = gpu.subgroup_broadcast %x, first_active_lane : i32
  scf.if %c {
    %b = gpu.subgroup_broadcast %x, first_active_lane : i32
    memref.store %b, %A[] : memref<i32>
  }
  return %a : i32
}

// CHECK-LABEL: @dominance
// CHECK: %[[P:.*]] = arith.muli
// CHECK: ^bb1:
// CHECK-NEXT: arith.xori %[[P]]
// CHECK: ^bb2:
// CHECK-NEXT: arith.xori %[[P]]
func.func @dominance(%x: i32, %y: i32, %c: i1) -> i32 {
  %p = arith.muli %x, %y : i32
  cf.cond_br %c, ^left, ^right
^left:
  %q = arith.muli %x, %y : i32
  %a = arith.xori %q, %y : i32
  return %a : i32
^right:
  %b = arith.xori %p, %y : i32
  return %b : i32
}

// Each asks bufferization for a buffer of its own.
// CHECK-LABEL: @allocated_tensors
// CHECK-COUNT-2: bufferization.alloc_tensor
func.func @allocated_tensors() -> (tensor<2xi32>, tensor<2xi32>) {
  %a = bufferization.alloc_tensor() : tensor<2xi32>
  %b = bufferization.alloc_tensor() : tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
