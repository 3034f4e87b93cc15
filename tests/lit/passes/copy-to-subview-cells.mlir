// A write to the source keeps a copy only if it can reach a read.

// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview

// CHECK-LABEL: @write_beside_the_window
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @write_beside_the_window(%A: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %low = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %low, %t : memref<2xi32, strided<[1]>> to memref<2xi32>
  memref.store %x, %A[%c2] : memref<4xi32>
  %v = memref.load %t[%i] : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @write_into_the_window
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @write_into_the_window(%A: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %low = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %low, %t : memref<2xi32, strided<[1]>> to memref<2xi32>
  memref.store %x, %A[%c1] : memref<4xi32>
  %v = memref.load %t[%i] : memref<2xi32>
  return %v : i32
}

// CHECK-LABEL: @unknown_offsets_that_differ
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @unknown_offsets_that_differ(%A: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %next = arith.addi %i, %c1 : index
  memref.store %x, %A[%next] : memref<4xi32>
  %v = memref.load %t[%i] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @write_through_a_select
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @write_through_a_select(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>, %c: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %either = arith.select %c, %B, %A : memref<4xi32>
  memref.store %x, %either[%c0] : memref<4xi32>
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @update_in_place
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @update_in_place(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @store_runs_behind
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @store_runs_behind(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %t[%next] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @store_runs_ahead
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @store_runs_ahead(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%next] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: @in_place_with_any_stride
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @in_place_with_any_stride(%A: memref<4xi32, strided<[?]>>) {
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

// CHECK-LABEL: @in_place_with_a_zero_stride
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @in_place_with_a_zero_stride(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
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

// CHECK-LABEL: @in_place_twice
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @in_place_twice(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %round = %c0 to %c2 step %c1 {
    scf.for %i = %c0 to %c4 step %c1 {
      %v = memref.load %t[%i] : memref<4xi32>
      %w = arith.muli %v, %v : i32
      memref.store %w, %A[%i] : memref<4xi32>
    }
  }
  return
}

// CHECK-LABEL: @copied_back_unchanged
// CHECK-NEXT: return
func.func @copied_back_unchanged(%A: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  memref.copy %t, %A : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @copied_to_the_other_half
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @copied_to_the_other_half(%A: memref<4xi32>) {
  %from = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %to = memref.subview %A[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %from, %t : memref<2xi32, strided<[1]>> to memref<2xi32>
  memref.copy %t, %to : memref<2xi32> to memref<2xi32, strided<[1], offset: 2>>
  return
}

// CHECK-LABEL: @copied_one_cell_up
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @copied_one_cell_up(%A: memref<4xi32>) {
  %from = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %to = memref.subview %A[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %from, %t : memref<2xi32, strided<[1]>> to memref<2xi32>
  memref.copy %t, %to : memref<2xi32> to memref<2xi32, strided<[1], offset: 1>>
  return
}

// CHECK-LABEL: @one_cell_cannot_overlap_partly
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @one_cell_cannot_overlap_partly(%A: memref<1xi32>, %B: memref<1xi32>) {
  %t = memref.alloc() : memref<1xi32>
  memref.copy %A, %t : memref<1xi32> to memref<1xi32>
  memref.copy %t, %B : memref<1xi32> to memref<1xi32>
  return
}

// CHECK-LABEL: @write_in_the_other_arm
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @write_in_the_other_arm(%A: memref<4xi32>, %c: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %v = scf.if %c -> i32 {
    memref.store %x, %A[%c0] : memref<4xi32>
    scf.yield %x : i32
  } else {
    %old = memref.load %t[%c0] : memref<4xi32>
    scf.yield %old : i32
  }
  return %v : i32
}

// CHECK-LABEL: @write_in_an_empty_loop
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @write_in_an_empty_loop(%A: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %i = %c2 to %c2 step %c1 {
    memref.store %x, %A[%c0] : memref<4xi32>
  }
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}

// CHECK-LABEL: @transposed_in_place
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @transposed_in_place(%A: memref<2x2xi32>) {
  %t = memref.alloc() : memref<2x2xi32>
  memref.copy %A, %t : memref<2x2xi32> to memref<2x2xi32>
  %flipped = memref.transpose %t (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %flipped, %A : memref<2x2xi32, strided<[1, 2]>> to memref<2x2xi32>
  return
}
