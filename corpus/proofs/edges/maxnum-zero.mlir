// The sign of zero from maxnumf is open.

// EXPECT: unknown

module {
  func.func @k(%arg0: f32, %arg1: f32) -> f32 {
    %0 = arith.maximumf %arg0, %arg1 : f32
    %1 = arith.cmpf uno, %arg0, %arg0 : f32
    %2 = arith.cmpf uno, %arg1, %arg1 : f32
    %3 = arith.select %2, %arg0, %0 : f32
    %4 = arith.select %1, %arg1, %3 : f32
    return %4 : f32
  }
}

// -----

module {
  func.func @k(%arg0: f32, %arg1: f32) -> f32 {
    %0 = arith.maxnumf %arg0, %arg1 : f32
    return %0 : f32
  }
}
