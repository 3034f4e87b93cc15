// Tiling makes the counter step past 2^64, on small arguments.

// EXPECT: unknown

func.func @f(%lo: i64, %hi: i64) -> (i64) {
  %k0_64 = arith.constant 0 : i64
  %k1_64 = arith.constant 1 : i64
%r = scf.for unsigned %i = %lo to %hi step %k1_64 iter_args(%s = %k0_64) -> i64 : i64 {
%t = arith.addi %s, %k1_64 : i64
scf.yield %t : i64 }
return %r : i64

}
// -----

func.func @f(%lo: i64, %hi: i64) -> (i64) {
  %k0_64 = arith.constant 0 : i64
  %k1_64 = arith.constant 1 : i64
  %k4_64 = arith.constant 4 : i64
%r = scf.for unsigned %o = %lo to %hi step %k4_64 iter_args(%s0 = %k0_64) -> i64 : i64 {
%d = arith.subi %hi, %o : i64
%m = arith.minui %d, %k4_64 : i64
%u = arith.addi %o, %m : i64
%q = scf.for unsigned %i = %o to %u step %k1_64 iter_args(%s = %s0) -> i64 : i64 {
%t = arith.addi %s, %k1_64 : i64
scf.yield %t : i64 }
scf.yield %q : i64 }
return %r : i64

}
