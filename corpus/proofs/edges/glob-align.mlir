// A module aligns its own globals.

// EXPECT: proved

module {
  memref.global "private" @g : memref<1xi32> = dense<1>
  func.func @k() -> i32 {
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @g : memref<1xi32>
    %1 = memref.load %0[%c0] : memref<1xi32>
    return %1 : i32
  }
}

// -----

module {
  memref.global "private" @g : memref<1xi32> = dense<1> {alignment = 64 : i64}
  func.func @k() -> i32 {
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @g : memref<1xi32>
    %1 = memref.load %0[%c0] : memref<1xi32>
    return %1 : i32
  }
}
