// The cap is on the number of tiles, so it takes 4096 times as many trips.

// OPTIONS: --alias=none
// EXPECT: refuted (value)
// EXPECT: unknown with --bounded

func.func @f(%A: memref<?xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%A: memref<?xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  %tile = arith.constant 4096 : index
  %cap = arith.constant 1000000 : index
  %tiles = arith.divui %n, %tile : index
  %isLong = arith.cmpi ugt, %tiles, %cap : index
  %end = arith.select %isLong, %c0, %n : index
  scf.for %i = %c0 to %end step %c1 {
    %v = memref.load %A[%i] : memref<?xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}
