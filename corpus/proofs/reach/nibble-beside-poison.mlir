// Poison in one nibble does not free the other.

// EXPECT: refuted or unknown with --alias=none

func.func @f(%m: memref<4xi4> {llvm.noalias}) -> () {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %k = arith.constant 1 : i4
  memref.store %k, %m[%c2] : memref<4xi4>
  %c3 = arith.constant 3 : index
  memref.store %k, %m[%c3] : memref<4xi4>
  %p = ub.poison : i4
  memref.store %p, %m[%c0] : memref<4xi4>
  return
}

// -----

func.func @f(%m: memref<2xi8> {llvm.noalias}) -> () {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant 0 : i8
  memref.store %p, %m[%c0] : memref<2xi8>
  %k = arith.constant 17 : i8
  memref.store %k, %m[%c1] : memref<2xi8>
  return
}
