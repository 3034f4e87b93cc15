// The target's counter steps past 2^63.

// EXPECT: unknown

func.func @f(%x: i8) -> (i64) {
  %k1_64 = arith.constant 1 : i64
return %k1_64 : i64

}
// -----

func.func @f(%x: i8) -> (i64) {
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %k0_64 = arith.constant 0 : i64
  %k1_64 = arith.constant 1 : i64
%e = arith.index_castui %x : i8 to index
%lo = arith.addi %e, %c4611686018427387904 : index
%r = affine.for %i = %lo to 5000000000000000000 step 6000000000000000000 iter_args(%s = %k0_64) -> i64 {
%t = arith.addi %s, %k1_64 : i64
affine.yield %t : i64 }
return %r : i64

}
