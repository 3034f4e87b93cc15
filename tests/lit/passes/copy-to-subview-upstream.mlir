// What other producers of IR do with a staging buffer.

// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview

// CHECK-LABEL: @one_buffer_for_two_copies
// CHECK-NOT: memref.alloc
// CHECK: memref.load %arg0
// CHECK-NEXT: memref.load %arg1
func.func @one_buffer_for_two_copies(%A: memref<4xi32>, %B: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %a = memref.load %t[%c0] : memref<4xi32>
  memref.copy %B, %t : memref<4xi32> to memref<4xi32>
  %b = memref.load %t[%c0] : memref<4xi32>
  %v = arith.subi %a, %b : i32
  memref.dealloc %t : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @only_the_second_of_two_copies
// CHECK: memref.copy %arg0
// CHECK-NOT: memref.copy
// CHECK: memref.load %arg1
func.func @only_the_second_of_two_copies(%A: memref<4xi32>, %B: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  memref.store %x, %A[%c0] : memref<4xi32>
  %a = memref.load %t[%c0] : memref<4xi32>
  memref.copy %B, %t : memref<4xi32> to memref<4xi32>
  %b = memref.load %t[%c0] : memref<4xi32>
  %v = arith.subi %a, %b : i32
  return %v : i32
}

// CHECK-LABEL: @refilled_for_the_next_iteration
// CHECK-COUNT-2: memref.copy
func.func @refilled_for_the_next_iteration(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %C: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %v = memref.load %t[%i] : memref<4xi32>
    memref.store %v, %C[%i] : memref<4xi32>
    memref.copy %B, %t : memref<4xi32> to memref<4xi32>
  }
  return
}

// CHECK-LABEL: @view_made_before_the_copy
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @view_made_before_the_copy(%A: memref<4xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<2xi32>
  %rows = memref.expand_shape %t [[0, 1]] output_shape [2, 1] : memref<2xi32> into memref<2x1xi32>
  %from = memref.subview %A[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  memref.copy %from, %t : memref<2xi32, strided<[2], offset: 1>> to memref<2xi32>
  %v = memref.load %rows[%i, %c0] : memref<2x1xi32>
  return %v : i32
}

// CHECK-LABEL: @collapse_of_whole_rows
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @collapse_of_whole_rows(%A: memref<4x2xi32>, %i: index) -> i32 {
  %from = memref.subview %A[1, 0] [2, 2] [1, 1] : memref<4x2xi32> to memref<2x2xi32, strided<[2, 1], offset: 2>>
  %t = memref.alloc() : memref<2x2xi32>
  memref.copy %from, %t : memref<2x2xi32, strided<[2, 1], offset: 2>> to memref<2x2xi32>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %v = memref.load %flat[%i] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @collapse_across_gaps
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @collapse_across_gaps(%A: memref<4x3xi32>, %i: index) -> i32 {
  %from = memref.subview %A[1, 0] [2, 2] [1, 1] : memref<4x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 3>>
  %t = memref.alloc() : memref<2x2xi32>
  memref.copy %from, %t : memref<2x2xi32, strided<[3, 1], offset: 3>> to memref<2x2xi32>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %v = memref.load %flat[%i] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @padding_is_not_read
// CHECK-NOT: memref.alloc
// CHECK-NOT: scf.for
// CHECK: memref.load %arg0
func.func @padding_is_not_read(%A: memref<2xi32>, %pad: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %pad, %t[%i] : memref<4xi32>
  }
  %low = memref.subview %t[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  memref.copy %A, %low : memref<2xi32> to memref<2xi32, strided<[1]>>
  %v = memref.load %t[%c1] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @padding_is_read
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @padding_is_read(%A: memref<2xi32>, %pad: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %pad, %t[%i] : memref<4xi32>
  }
  %low = memref.subview %t[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  memref.copy %A, %low : memref<2xi32> to memref<2xi32, strided<[1]>>
  %v = memref.load %t[%c2] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @dynamic_size
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @dynamic_size(%A: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %t = memref.alloc(%n) : memref<?xi32>
  memref.copy %A, %t : memref<?xi32> to memref<?xi32>
  %size = memref.dim %t, %c0 : memref<?xi32>
  %last = arith.subi %size, %c1 : index
  %v = memref.load %t[%last] : memref<?xi32>
  memref.dealloc %t : memref<?xi32>
  return %v : i32
}

// CHECK-LABEL: @affine_update_in_place
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @affine_update_in_place(%A: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  affine.for %i = 0 to 3 {
    %v = affine.load %t[%i + 1] : memref<4xi32>
    affine.store %v, %A[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @load_relies_on_alignment
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @load_relies_on_alignment(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %v = memref.load %t[%c0] {alignment = 16 : i64} : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @buffer_is_returned
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @buffer_is_returned(%A: memref<4xi32>) -> memref<4xi32> {
  %v = memref.alloc() : memref<4xi32>
  memref.copy %A, %v : memref<4xi32> to memref<4xi32>
  return %v : memref<4xi32>
}

// CHECK-LABEL: @staged_in_another_space
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @staged_in_another_space(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32, 1>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32, 1>
  %v = memref.load %t[%c0] : memref<4xi32, 1>
  return %v : i32
}

func.func private @external(memref<4xi32>)

// CHECK-LABEL: @call_in_between
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @call_in_between(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  call @external(%A) : (memref<4xi32>) -> ()
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @callee_may_get_a_zero_stride
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @callee_may_get_a_zero_stride(%A: memref<4xi32, strided<[?]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32, strided<[?]>> to memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32, strided<[?]>>
  }
  return
}

func.func @caller(%A: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %same = memref.reinterpret_cast %A to offset: [0], sizes: [4], strides: [%c0] : memref<1xi32> to memref<4xi32, strided<[?]>>
  call @callee_may_get_a_zero_stride(%same) : (memref<4xi32, strided<[?]>>) -> ()
  return
}
