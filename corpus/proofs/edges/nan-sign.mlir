// The sign of a computed NaN is open.

// EXPECT: unknown

module {
  func.func @k(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    return %cst : f32
  }
}

// -----

module {
  func.func @k(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = arith.divf %cst_0, %cst_0 : f32
    %1 = math.copysign %cst, %0 : f32
    return %1 : f32
  }
}
