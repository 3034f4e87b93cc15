// A size fits an i32.

// EXPECT: refuted (value)
// EXPECT: proved or bounded with --contract=mlir

func.func @k(%A: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %size = memref.dim %A, %c0 : memref<?xi8>
  return %size : index
}

// -----

func.func @k(%A: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %size = memref.dim %A, %c0 : memref<?xi8>
  %narrow = arith.index_cast %size : index to i32
  %wide = arith.index_cast %narrow : i32 to index
  return %wide : index
}
