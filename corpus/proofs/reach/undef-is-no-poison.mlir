// Its high bits are cleared, so the target may not give poison.

// EXPECT: refuted or unknown

func.func @k() -> i32 {
  %undef = llvm.mlir.undef : i32
  %one = arith.constant 1 : i32
  %bit = arith.andi %undef, %one : i32
  return %bit : i32
}

// -----

func.func @k() -> i32 {
  %poison = ub.poison : i32
  return %poison : i32
}
