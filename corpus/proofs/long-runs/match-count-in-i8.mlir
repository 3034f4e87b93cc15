// A count of the cells that equal a constant is kept in 8 bits.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%A: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %i42 = arith.constant 42 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %i0) -> i32 {
    %v = memref.load %A[%i] : memref<?xi32>
    %g = arith.cmpi eq, %v, %i42 : i32
    %e = arith.extui %g : i1 to i32
    %y = arith.addi %x, %e : i32
    scf.yield %y : i32
  }
  return %s : i32
}

// -----

func.func @f(%A: memref<?xi32>) -> i32 {
  %b0 = arith.constant 0 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i42 = arith.constant 42 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b0) -> i8 {
    %v = memref.load %A[%i] : memref<?xi32>
    %g = arith.cmpi eq, %v, %i42 : i32
    %e = arith.extui %g : i1 to i8
    %y = arith.addi %x, %e : i8
    scf.yield %y : i8
  }
  %u = arith.extui %s : i8 to i32
  return %u : i32
}
