// Unknown addresses have room for any alignment.

// EXPECT: refuted (undefined)

module {
  func.func @k(%arg0: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    %assume_align = memref.assume_alignment %arg0, 8192 : memref<4xi32>
    memref.store %c1_i32, %assume_align[%c0] : memref<4xi32>
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    %assume_align = memref.assume_alignment %arg0, 16384 : memref<4xi32>
    memref.store %c1_i32, %assume_align[%c0] : memref<4xi32>
    return
  }
}
