// The source is defined only for n = 0, so nothing was compared.

// EXPECT: vacuous with --alias=none

func.func @fill(%A: memref<8xi32>, %n: index, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %go = arith.cmpi ne, %n, %c0 : index
  scf.if %go {
    affine.for %i = 0 to 9 {
      affine.store %v, %A[%i] : memref<8xi32>
    }
  }
  return
}

// -----

func.func @fill(%A: memref<8xi32>, %n: index, %v: i32) {
  return
}
