// The subscripts are data, and the arguments may overlap.

// EXPECT: proved
// EXPECT: bounded with --bounded

func.func @f(%H: memref<?xi32>, %at: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %at[%i] : memref<?xindex>
    %h = memref.load %H[%j] : memref<?xi32>
    %s = arith.addi %h, %one : i32
    memref.store %s, %H[%j] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%H: memref<?xi32>, %at: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %minus = arith.constant -1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %at[%i] : memref<?xindex>
    %h = memref.load %H[%j] : memref<?xi32>
    %s = arith.subi %h, %minus : i32
    memref.store %s, %H[%j] : memref<?xi32>
  }
  return
}
