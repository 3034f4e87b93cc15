// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof-opt --convert-linalg-to-loops %s -o %t.before
// RUN: memproof-opt --copy-to-subview --convert-linalg-to-loops %s -o %t.after
// RUN: memproof check %t.before %t.after

// CHECK-LABEL: @input
// CHECK-NEXT: linalg.add ins(%arg0, %arg0
func.func @input(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  linalg.add ins(%t, %t : memref<4xi32>, memref<4xi32>) outs(%B : memref<4xi32>)
  return
}

// CHECK-LABEL: @output_may_overlap
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @output_may_overlap(%A: memref<4xi32>, %B: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  linalg.add ins(%t, %t : memref<4xi32>, memref<4xi32>) outs(%B : memref<4xi32>)
  return
}

// CHECK-LABEL: @buffer_is_an_output
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @buffer_is_an_output(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  linalg.add ins(%B, %B : memref<4xi32>, memref<4xi32>) outs(%t : memref<4xi32>)
  memref.copy %t, %B : memref<4xi32> to memref<4xi32>
  return
}
