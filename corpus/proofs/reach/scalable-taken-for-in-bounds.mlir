// The vector fits only with a vscale of 1.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<2xi8>, %v: vector<[2]xi8>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %A[%c0] : vector<[2]xi8>, memref<2xi8>
  return
}

// -----

func.func @k(%A: memref<2xi8>, %v: vector<[2]xi8>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %A[%c0] {in_bounds = [true]} : vector<[2]xi8>, memref<2xi8>
  return
}
