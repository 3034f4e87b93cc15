// The vector loop reads row 0, which shows only with no rows and many columns.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?x?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = memref.dim %a, %c0 : memref<?x?xi32>
  %n = memref.dim %a, %c1 : memref<?x?xi32>
  %z = arith.constant 0 : i32
  scf.for %i = %c0 to %n step %c1 {
    %r = scf.for %j = %c0 to %k step %c1 iter_args(%s = %z) -> i32 {
      %x = memref.load %a[%j, %i] : memref<?x?xi32>
      %y = arith.addi %x, %s : i32
      scf.yield %y : i32
    }
    memref.store %r, %b[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%a: memref<?x?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %k = memref.dim %a, %c0 : memref<?x?xi32>
  %n = memref.dim %a, %c1 : memref<?x?xi32>
  %z = arith.constant 0 : i32
  %rem = arith.remui %n, %c32 : index
  %e = arith.subi %n, %rem : index
  scf.for %i = %c0 to %e step %c32 {
    %f = vector.load %a[%c0, %i] : memref<?x?xi32>, vector<32xi32>
    %r = scf.for %j = %c1 to %k step %c1 iter_args(%s = %f) -> vector<32xi32> {
      %x = vector.load %a[%j, %i] : memref<?x?xi32>, vector<32xi32>
      %y = arith.addi %x, %s : vector<32xi32>
      scf.yield %y : vector<32xi32>
    }
    vector.store %r, %b[%i] : memref<?xi32>, vector<32xi32>
  }
  scf.for %i = %e to %n step %c1 {
    %r = scf.for %j = %c0 to %k step %c1 iter_args(%s = %z) -> i32 {
      %x = memref.load %a[%j, %i] : memref<?x?xi32>
      %y = arith.addi %x, %s : i32
      scf.yield %y : i32
    }
    memref.store %r, %b[%i] : memref<?xi32>
  }
  return
}
