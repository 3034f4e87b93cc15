// The dimensions of a transfer that are not vector dimensions must be in
// bounds, even with all lanes off.

// EXPECT: proved with --alias=none

func.func @f(%m: memref<2x4xf32>, %i: index, %j: index, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[%i, %j] : vector<2xf32>, memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<2x4xf32>, %i: index, %j: index, %v: vector<2xf32>) {
  %c2 = arith.constant 2 : index
  %inside = arith.cmpi ult, %i, %c2 : index
  cf.assert %inside, "non-vector dimension out of bounds"
  vector.transfer_write %v, %m[%i, %j] : vector<2xf32>, memref<2x4xf32>
  return
}
