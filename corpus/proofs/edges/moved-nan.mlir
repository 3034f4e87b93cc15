// A moved NaN keeps its bits.

// EXPECT: refuted (value)

module {
  func.func @k() -> f16 {
    %cst = arith.constant 0x7F5A : f16
    return %cst : f16
  }
}

// -----

module {
  func.func @k() -> f16 {
    %cst = arith.constant 0x7E00 : f16
    return %cst : f16
  }
}
