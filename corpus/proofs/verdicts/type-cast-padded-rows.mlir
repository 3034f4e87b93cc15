// Rows of vector<2x3xi32> are padded to four cells in memory, so the second row
// is read from the wrong place.

// EXPECT: refuted (undefined) with --alias=none

func.func @read(%A: memref<2x3xi32>) -> vector<2x3xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %v = vector.transfer_read %A[%c0, %c0], %z {in_bounds = [true, true]} : memref<2x3xi32>, vector<2x3xi32>
  return %v : vector<2x3xi32>
}

// -----

func.func @read(%A: memref<2x3xi32>) -> vector<2x3xi32> {
  %m = vector.type_cast %A : memref<2x3xi32> to memref<vector<2x3xi32>>
  %v = memref.load %m[] : memref<vector<2x3xi32>>
  return %v : vector<2x3xi32>
}
