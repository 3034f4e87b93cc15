// A local cell holds the state, and both sides keep it alike.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%H: memref<?xi32>, %at: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %T = memref.alloca() : memref<i8>
  %b0 = arith.constant 0 : i8
  %b1 = arith.constant 1 : i8
  memref.store %b0, %T[] : memref<i8>
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %at[%i] : memref<?xindex>
    %h = memref.load %H[%j] : memref<?xi32>
    %t = memref.load %T[] : memref<i8>
    %u = arith.addi %t, %b1 : i8
    memref.store %u, %T[] : memref<i8>
    %w = arith.extui %u : i8 to i32
    %s = arith.addi %h, %w : i32
    memref.store %s, %H[%j] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%H: memref<?xi32>, %at: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %T = memref.alloca() : memref<i8>
  %b0 = arith.constant 0 : i8
  %b1 = arith.constant 1 : i8
  memref.store %b0, %T[] : memref<i8>
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %at[%i] : memref<?xindex>
    %h = memref.load %H[%j] : memref<?xi32>
    %t = memref.load %T[] : memref<i8>
    %u = arith.addi %t, %b1 : i8
    memref.store %u, %T[] : memref<i8>
    %w = arith.extui %u : i8 to i32
    %s = arith.addi %w, %h : i32
    memref.store %s, %H[%j] : memref<?xi32>
  }
  return
}
