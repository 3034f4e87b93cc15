// A[i] = 1 and A[j] = 2 are swapped only under a test that i and j differ.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<8xi32>, %i: index, %j: index) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %differ = arith.cmpi ne, %i, %j : index
  scf.if %differ {
    memref.store %c1_i32, %A[%i] : memref<8xi32>
    memref.store %c2_i32, %A[%j] : memref<8xi32>
  }
  return
}

// -----

func.func @k(%A: memref<8xi32>, %i: index, %j: index) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %differ = arith.cmpi ne, %i, %j : index
  scf.if %differ {
    memref.store %c2_i32, %A[%j] : memref<8xi32>
    memref.store %c1_i32, %A[%i] : memref<8xi32>
  }
  return
}
