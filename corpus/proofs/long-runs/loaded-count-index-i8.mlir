// The trip count comes from memory, and the index is cut to 8 bits.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%N: memref<index>, %A: memref<?xi32>, %B: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.load %N[] : memref<index>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xi32>
    memref.store %v, %B[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%N: memref<index>, %A: memref<?xi32>, %B: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.load %N[] : memref<index>
  scf.for %i = %c0 to %n step %c1 {
    %t = arith.index_castui %i : index to i8
    %j = arith.index_castui %t : i8 to index
    %v = memref.load %A[%j] : memref<?xi32>
    memref.store %v, %B[%i] : memref<?xi32>
  }
  return
}
