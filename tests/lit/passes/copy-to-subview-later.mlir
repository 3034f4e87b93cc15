// Dropping any of these copies is right until a later pass makes use of it.
// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview,one-shot-bufferize
// RUN: memproof check %s -p copy-to-subview,canonicalize

// Bufferization inserts in place, and so into %m.
// CHECK-LABEL: @source_is_a_tensor
// CHECK: memref.copy
func.func @source_is_a_tensor(%v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %one = arith.constant 1 : i32
  %u = linalg.fill ins(%one : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %m = bufferization.to_buffer %u read_only : tensor<2xi32> to memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  memref.copy %m, %b : memref<2xi32> to memref<2xi32>
  %w = tensor.insert %v into %u[%c0] : tensor<2xi32>
  %x = tensor.extract %w[%c0] : tensor<2xi32>
  %y = memref.load %b[%c0] : memref<2xi32>
  return %x, %y : i32, i32
}

// %u folds to %t.
// CHECK-LABEL: @insertion_folds
// CHECK: memref.copy
func.func @insertion_folds(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %u = tensor.insert_slice %t into %e[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
  memref.store %v, %A[%c0] : memref<2xi32>
  bufferization.materialize_in_destination %u in writable %B : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// CHECK-LABEL: @returned_copy_folds
// CHECK: memref.copy
func.func @returned_copy_folds(%A: memref<2xi32>) -> tensor<2xi32> {
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %u = linalg.copy ins(%t : tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  return %u : tensor<2xi32>
}
