// A mask has the dimensions of memory, before the permutation.

// PIPELINE: convert-vector-to-scf
// EXPECT: proved

func.func @k(%A: memref<3x3xi32>, %m: vector<3x2xi1>, %v: i32) -> vector<2x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = vector.transfer_read %A[%c1, %c0], %v, %m {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x3xi32>, vector<2x3xi32>
  return %r : vector<2x3xi32>
}
