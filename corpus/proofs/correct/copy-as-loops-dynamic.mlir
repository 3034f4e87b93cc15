// A copy becomes two loops. Where the views are empty the outer loop can be as
// long as it likes, so this is decided shape by shape.

// EXPECT: bounded with --budget 6000

func.func @k(%A: memref<?x?xi32>, %B: memref<?x?xi32>) {
  memref.copy %A, %B : memref<?x?xi32> to memref<?x?xi32>
  return
}

// -----

func.func @k(%A: memref<?x?xi32>, %B: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %A, %c0 : memref<?x?xi32>
  %columns = memref.dim %A, %c1 : memref<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %v = memref.load %A[%i, %j] : memref<?x?xi32>
      memref.store %v, %B[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
