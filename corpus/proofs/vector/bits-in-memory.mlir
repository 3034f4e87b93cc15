// Lowerings pack a vector of i1, but a memref has a byte for each.

// EXPECT: unsupported

func.func @k(%A: memref<8xi1>) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %r = vector.load %A[%c0] : memref<8xi1>, vector<2xi1>
  return %r : vector<2xi1>
}
