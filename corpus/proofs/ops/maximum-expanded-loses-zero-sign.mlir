// MLIR 22's `arith-expand` makes the maximum of 0.0 and -0.0 the second operand.

// EXPECT: refuted (value)

func.func @k(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// -----

func.func @k(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.cmpf ugt, %arg0, %arg1 : f32
  %1 = arith.select %0, %arg0, %arg1 : f32
  %2 = arith.cmpf uno, %arg1, %arg1 : f32
  %3 = arith.select %2, %arg1, %1 : f32
  return %3 : f32
}
