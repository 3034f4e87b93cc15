// (-1) mod 5 is simplified to 5 instead of 4, so the store goes out of bounds.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(affine-simplify-structures))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<5xi32>, %k: index, %x: i32) {
  %j = affine.apply affine_map<(d0) -> (((d0 - (d0 + 3)) floordiv 5) mod 5)>(%k)
  memref.store %x, %buf[%j] : memref<5xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<5xi32>, %arg1: index, %arg2: i32) {
    %c5 = arith.constant 5 : index
    memref.store %arg2, %arg0[%c5] : memref<5xi32>
    return
  }
}
