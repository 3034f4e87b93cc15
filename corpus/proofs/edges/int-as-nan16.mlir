// Integers are not excused as NaNs.

// EXPECT: refuted (value)

module {
  func.func @k(%arg0: memref<4xi16>, %arg1: memref<4xf16>) {
    %c0 = arith.constant 0 : index
    %c32602_i16 = arith.constant 32602 : i16
    memref.store %c32602_i16, %arg0[%c0] : memref<4xi16>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi16>, %arg1: memref<4xf16>) {
    %c0 = arith.constant 0 : index
    %c32767_i16 = arith.constant 32767 : i16
    memref.store %c32767_i16, %arg0[%c0] : memref<4xi16>
    return
  }
}
