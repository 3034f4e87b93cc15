// The order of a serial loop was assumed of a parallel one.

// EXPECT: refuted (race)

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %t[%next] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %A[%next] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}
