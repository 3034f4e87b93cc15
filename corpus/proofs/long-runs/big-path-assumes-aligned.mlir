// The path for large sizes claims an alignment that no argument promises.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%B: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %B, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i1, %B[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%B: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %B, %c0 : memref<?xi32>
  %big = arith.cmpi sgt, %n, %c256 : index
  scf.if %big {
    %V = memref.assume_alignment %B, 16 : memref<?xi32>
    scf.for %i = %c0 to %n step %c1 {
      memref.store %i1, %V[%i] : memref<?xi32>
    }
  } else {
    scf.for %i = %c0 to %n step %c1 {
      memref.store %i1, %B[%i] : memref<?xi32>
    }
  }
  return
}
