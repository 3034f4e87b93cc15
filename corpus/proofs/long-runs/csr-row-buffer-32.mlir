// A row of a sparse matrix is staged in 32 cells; its length comes from the row
// offsets.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%P: memref<?xindex>, %V: memref<?xi32>, %Y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %n = memref.dim %Y, %c0 : memref<?xi32>
  scf.for %r = %c0 to %n step %c1 {
    %r1 = arith.addi %r, %c1 : index
    %lo = memref.load %P[%r] : memref<?xindex>
    %hi = memref.load %P[%r1] : memref<?xindex>
    %s = scf.for %k = %lo to %hi step %c1 iter_args(%x = %i0) -> i32 {
      %v = memref.load %V[%k] : memref<?xi32>
      %y = arith.addi %x, %v : i32
      scf.yield %y : i32
    }
    memref.store %s, %Y[%r] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%P: memref<?xindex>, %V: memref<?xi32>, %Y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %n = memref.dim %Y, %c0 : memref<?xi32>
  %T = memref.alloca() : memref<32xi32>
  scf.for %r = %c0 to %n step %c1 {
    %r1 = arith.addi %r, %c1 : index
    %lo = memref.load %P[%r] : memref<?xindex>
    %hi = memref.load %P[%r1] : memref<?xindex>
    scf.for %k = %lo to %hi step %c1 {
      %v = memref.load %V[%k] : memref<?xi32>
      %o = arith.subi %k, %lo : index
      memref.store %v, %T[%o] : memref<32xi32>
    }
    %s = scf.for %k = %lo to %hi step %c1 iter_args(%x = %i0) -> i32 {
      %o = arith.subi %k, %lo : index
      %v = memref.load %T[%o] : memref<32xi32>
      %y = arith.addi %x, %v : i32
      scf.yield %y : i32
    }
    memref.store %s, %Y[%r] : memref<?xi32>
  }
  return
}
