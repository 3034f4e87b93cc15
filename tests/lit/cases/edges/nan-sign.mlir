// The sign of a computed NaN is open.

// RUN: split-file %s %t
// RUN: %exits-3 memproof check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: : unknown

//--- before.mlir
module {
  func.func @k(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    return %cst : f32
  }
}

//--- after.mlir
module {
  func.func @k(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = arith.divf %cst_0, %cst_0 : f32
    %1 = math.copysign %cst, %0 : f32
    return %1 : f32
  }
}
