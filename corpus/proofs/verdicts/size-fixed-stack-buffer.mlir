// The scratch buffer of n cells became one of 32, which overflows for n = 33.

// EXPECT: refuted (undefined) with --alias=none

func.func @reverse(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %last = arith.subi %n, %c1 : index
  %tmp = memref.alloc(%n) : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xi32>
    memref.store %v, %tmp[%i] : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.subi %last, %i : index
    %v = memref.load %tmp[%j] : memref<?xi32>
    memref.store %v, %A[%i] : memref<?xi32>
  }
  memref.dealloc %tmp : memref<?xi32>
  return
}

// -----

func.func @reverse(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %last = arith.subi %n, %c1 : index
  %tmp = memref.alloca() : memref<32xi32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xi32>
    memref.store %v, %tmp[%i] : memref<32xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.subi %last, %i : index
    %v = memref.load %tmp[%j] : memref<32xi32>
    memref.store %v, %A[%i] : memref<?xi32>
  }
  return
}
