// 48 tiles of 40 cells cover no more than their product.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i1, %A[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  %c48 = arith.constant 48 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  scf.for %x = %c0 to %c48 step %c1 {
    %o = arith.muli %x, %c40 : index
    %e = arith.addi %o, %c40 : index
    %u = arith.minsi %e, %n : index
    scf.for %i = %o to %u step %c1 {
      memref.store %i1, %A[%i] : memref<?xi32>
    }
  }
  return
}
