// The path for large sizes takes the two sizes to be equal.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%A: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %A, %c0 : memref<?x?xi32>
  %m = memref.dim %A, %c1 : memref<?x?xi32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      memref.store %i1, %A[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// -----

func.func @f(%A: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %A, %c0 : memref<?x?xi32>
  %m = memref.dim %A, %c1 : memref<?x?xi32>
  %p = arith.cmpi sge, %n, %c32 : index
  %q = arith.cmpi sge, %m, %c32 : index
  %big = arith.andi %p, %q : i1
  %u = arith.select %big, %n, %m : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %u step %c1 {
      memref.store %i1, %A[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
