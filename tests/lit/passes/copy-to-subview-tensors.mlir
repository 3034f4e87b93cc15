// RUN: memproof-opt --copy-to-subview %s | FileCheck %s
// RUN: memproof check %s -p copy-to-subview

// CHECK-LABEL: @store_after_last_read
// CHECK-NOT: memref.copy
// CHECK: bufferization.to_tensor %arg0 restrict :
func.func @store_after_last_read(%A: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  memref.store %v, %A[%c0] : memref<2xi32>
  return %x : i32
}

// CHECK-LABEL: @store_before_read_of_slice
// CHECK: memref.copy
func.func @store_before_read_of_slice(%A: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  %s = tensor.extract_slice %t[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  memref.store %v, %A[%c0] : memref<2xi32>
  %x = tensor.extract %s[%c0] : tensor<1xi32>
  return %x : i32
}

// CHECK-LABEL: @store_on_back_edge
// CHECK: memref.copy
func.func @store_on_back_edge(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %x = tensor.extract %t[%i] : tensor<2xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %A[%c1] : memref<2xi32>
  }
  return
}

// Fusion would move the read of %t below the store.
// CHECK-LABEL: @store_within_a_chain
// CHECK: memref.copy
func.func @store_within_a_chain(%A: memref<2xi32>, %v: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  %u = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  memref.store %v, %A[%c0] : memref<2xi32>
  %w = linalg.add ins(%u, %u : tensor<2xi32>, tensor<2xi32>) outs(%u : tensor<2xi32>) -> tensor<2xi32>
  return %w : tensor<2xi32>
}

// CHECK-LABEL: @returned
// CHECK: memref.copy
func.func @returned(%A: memref<2xi32>) -> tensor<2xi32> {
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %b restrict writable : memref<2xi32> to tensor<2xi32>
  return %t : tensor<2xi32>
}

// CHECK-LABEL: @source_is_lent
// CHECK: memref.copy
func.func @source_is_lent(%A: memref<2xi32>, %v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<2xi32>
  memref.copy %A, %b : memref<2xi32> to memref<2xi32>
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %u = tensor.insert %v into %t[%c0] : tensor<2xi32>
  %x = tensor.extract %u[%c0] : tensor<2xi32>
  %y = memref.load %b[%c0] : memref<2xi32>
  return %x, %y : i32, i32
}

// CHECK-LABEL: @slice_wider_than_mask
// CHECK: linalg.fill
// CHECK: memref.copy
func.func @slice_wider_than_mask(%A: memref<2xi32>, %B: memref<3xi32>, %v: i32) {
  %b = memref.alloc() : memref<4xi32>
  linalg.fill ins(%v : i32) outs(%b : memref<4xi32>)
  %low = memref.subview %b[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  memref.copy %A, %low : memref<2xi32> to memref<2xi32, strided<[1]>>
  %t = bufferization.to_tensor %b restrict writable : memref<4xi32> to tensor<4xi32>
  %u = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %s = tensor.extract_slice %u[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  bufferization.materialize_in_destination %s in writable %B : (tensor<3xi32>, memref<3xi32>) -> ()
  return
}
