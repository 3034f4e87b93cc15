// A larger llvm.align is a new promise.

// EXPECT: refuted (undefined)

module {
  func.func @k(%arg0: memref<4xi32> {llvm.align = 65536 : i64}) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %arg0[%c0] : memref<4xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32> {llvm.align = 2097152 : i64}) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %arg0[%c0] : memref<4xi32>
    return
  }
}
