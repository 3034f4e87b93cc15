// When the function owns its argument, the target reads it after freeing it.

// EXPECT: refuted (undefined) with --alias=none

func.func @consume(%A: memref<4xi32>, %owned: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %A[%c0] : memref<4xi32>
  scf.if %owned {
    memref.dealloc %A : memref<4xi32>
  }
  return %v : i32
}

// -----

func.func @consume(%A: memref<4xi32>, %owned: i1) -> i32 {
  %c0 = arith.constant 0 : index
  scf.if %owned {
    memref.dealloc %A : memref<4xi32>
  }
  %v = memref.load %A[%c0] : memref<4xi32>
  return %v : i32
}
