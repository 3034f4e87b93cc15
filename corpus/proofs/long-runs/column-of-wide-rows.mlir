// The cells that differ lie a hundred million cells into the argument.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @f(%A: memref<?x1000000xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %isLate = arith.cmpi ugt, %i, %c100 : index
    %j = arith.select %isLate, %c0, %c0 : index
    %v = memref.load %A[%i, %j] : memref<?x1000000xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%A: memref<?x1000000xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %isLate = arith.cmpi ugt, %i, %c100 : index
    %j = arith.select %isLate, %c1, %c0 : index
    %v = memref.load %A[%i, %j] : memref<?x1000000xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}
