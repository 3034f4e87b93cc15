// A start below zero is out of bounds, however far below.

// PIPELINE: convert-vector-to-scf
// EXPECT: proved

func.func @k(%A: memref<3x4xi32>, %i: index, %v: i32) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %A[%i, %c0], %v : memref<3x4xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}
