// A size in bytes leaves 32 bits at 2^29 cells, and there is no loop.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%A: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %r = arith.muli %n, %c4 : index
  return %r : index
}

// -----

func.func @f(%A: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %i4 = arith.constant 4 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  %t = arith.index_cast %n : index to i32
  %u = arith.muli %t, %i4 : i32
  %r = arith.index_cast %u : i32 to index
  return %r : index
}
