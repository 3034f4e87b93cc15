// Integers are not excused as NaNs.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: : refuted (value)

//--- before.mlir
module {
  func.func @k(%arg0: memref<4xi16>, %arg1: memref<4xf16>) {
    %c0 = arith.constant 0 : index
    %c32602_i16 = arith.constant 32602 : i16
    memref.store %c32602_i16, %arg0[%c0] : memref<4xi16>
    return
  }
}

//--- after.mlir
module {
  func.func @k(%arg0: memref<4xi16>, %arg1: memref<4xf16>) {
    %c0 = arith.constant 0 : index
    %c32767_i16 = arith.constant 32767 : i16
    memref.store %c32767_i16, %arg0[%c0] : memref<4xi16>
    return
  }
}
