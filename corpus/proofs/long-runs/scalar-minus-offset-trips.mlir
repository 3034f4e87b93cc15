// The loop is long only for a scalar far below zero.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%lo: index, %A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  scf.for %i = %lo to %c0 step %c1 {
    %j = arith.subi %c0, %i : index
    memref.store %i1, %A[%j] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%lo: index, %A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cm100 = arith.constant -100 : index
  %i1 = arith.constant 1 : i32
  %l = arith.maxsi %lo, %cm100 : index
  scf.for %i = %l to %c0 step %c1 {
    %j = arith.subi %c0, %i : index
    memref.store %i1, %A[%j] : memref<?xi32>
  }
  return
}
