// No whole run gets as far as the constant at which the target stops.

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
  %cap = arith.constant 10000000000 : index
  %end = arith.minsi %n, %cap : index
  scf.for %i = %c0 to %end step %c1 {
    %v = memref.load %A[%i] : memref<?xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}
