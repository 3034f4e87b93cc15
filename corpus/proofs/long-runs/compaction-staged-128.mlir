// More than 128 cells have to equal the scalar for the staging buffer to
// overflow.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %c0) -> index {
    %v = memref.load %A[%i] : memref<?xi32>
    %g = arith.cmpi eq, %v, %key : i32
    %y = scf.if %g -> index {
      %w = arith.index_cast %i : index to i32
      memref.store %w, %B[%x] : memref<?xi32>
      %z = arith.addi %x, %c1 : index
      scf.yield %z : index
    } else {
      scf.yield %x : index
    }
    scf.yield %y : index
  }
  return %s : index
}

// -----

func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %T = memref.alloca() : memref<128xi32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %c0) -> index {
    %v = memref.load %A[%i] : memref<?xi32>
    %g = arith.cmpi eq, %v, %key : i32
    %y = scf.if %g -> index {
      %w = arith.index_cast %i : index to i32
      memref.store %w, %T[%x] : memref<128xi32>
      memref.store %w, %B[%x] : memref<?xi32>
      %z = arith.addi %x, %c1 : index
      scf.yield %z : index
    } else {
      scf.yield %x : index
    }
    scf.yield %y : index
  }
  return %s : index
}
