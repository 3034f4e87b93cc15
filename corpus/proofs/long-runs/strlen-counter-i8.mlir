// The data ends the loop, and its count is cut to 8 bits.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%S: memref<?xi8>) -> index {
  %b0 = arith.constant 0 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %v = memref.load %S[%i] : memref<?xi8>
    %g = arith.cmpi ne, %v, %b0 : i8
    scf.condition(%g) %i : index
  } do {
  ^bb0(%j: index):
    %k = arith.addi %j, %c1 : index
    scf.yield %k : index
  }
  return %r : index
}

// -----

func.func @f(%S: memref<?xi8>) -> index {
  %b0 = arith.constant 0 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %v = memref.load %S[%i] : memref<?xi8>
    %g = arith.cmpi ne, %v, %b0 : i8
    scf.condition(%g) %i : index
  } do {
  ^bb0(%j: index):
    %k = arith.addi %j, %c1 : index
    scf.yield %k : index
  }
  %t = arith.index_castui %r : index to i8
  %u = arith.index_castui %t : i8 to index
  return %u : index
}
