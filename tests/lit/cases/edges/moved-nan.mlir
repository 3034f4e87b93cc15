// A moved NaN keeps its bits.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: : refuted (value)

//--- before.mlir
module {
  func.func @k() -> f16 {
    %cst = arith.constant 0x7F5A : f16
    return %cst : f16
  }
}

//--- after.mlir
module {
  func.func @k() -> f16 {
    %cst = arith.constant 0x7E00 : f16
    return %cst : f16
  }
}
