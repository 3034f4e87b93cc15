// The rank counts the dimensions.

// EXPECT: proved

func.func @k(%A: memref<2x2xi32>) -> index {
  %r = memref.rank %A : memref<2x2xi32>
  return %r : index
}

// -----

func.func @k(%A: memref<2x2xi32>) -> index {
  %r = arith.constant 2 : index
  return %r : index
}
