// RUN: memproof-opt --unroll-loops=remarks --fold-constants %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof check %s -p unroll-loops,fold-constants

// The counter would wrap after its last trip: 120, 125.
// CHECK-LABEL: @narrow
// CHECK-NEXT: arith.constant -11 : i8
func.func @narrow() -> i8 {
  %c0 = arith.constant 0 : i8
  %from = arith.constant 120 : i8
  %to = arith.constant 127 : i8
  %step = arith.constant 5 : i8
  %r = scf.for %i = %from to %to step %step iter_args(%sum = %c0) -> i8 : i8 {
    %next = arith.addi %sum, %i : i8
    scf.yield %next : i8
  }
  return %r : i8
}

// CHECK-LABEL: @triangle
// CHECK-COUNT-3: affine.store
// CHECK-NOT: affine.
func.func @triangle(%A: memref<3x3xi32>, %x: i32) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %A[%i, %j] : memref<3x3xi32>
    }
  }
  return
}

// A range decides the branch; the sum cannot wrap, so it becomes a displacement.
// CHECK-LABEL: @long
// CHECK: affine.for %[[I:.*]] = 0 to 17
// CHECK-NEXT: affine.store %arg1, %arg0[%[[I]] + 17]
// WHY: not unrolled: 'affine.for' has too many trips
func.func @long(%A: memref<34xi32>, %x: i32) {
  %c17 = arith.constant 17 : index
  affine.for %i = 0 to 17 {
    %in = arith.cmpi ult, %i, %c17 : index
    scf.if %in {
      %at = arith.addi %c17, %i : index
      memref.store %x, %A[%at] : memref<34xi32>
    }
  }
  return
}

// CHECK-LABEL: @known_cells
// CHECK: memref.store %arg2, %arg0
// CHECK-NEXT: memref.store %arg2, %arg1
// CHECK-NEXT: memref.load %arg0
func.func @known_cells(%A: memref<i32>, %B: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %A[] : memref<i32>
  %same = memref.load %A[] : memref<i32>
  memref.store %same, %B[] : memref<i32>
  %perhaps = memref.load %A[] : memref<i32>
  return %perhaps : i32
}

// -0.0 + 0.0 is 0.0.
// CHECK-LABEL: @float_zero
// CHECK: arith.addf
func.func @float_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = arith.addf %x, %zero : f32
  return %sum : f32
}
