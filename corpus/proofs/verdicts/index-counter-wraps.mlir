// Tiling makes the counter step past 2^63, on a small argument.

// EXPECT: unknown

func.func @f(%A: memref<i64>, %x: i8)  {
  %k1_64 = arith.constant 1 : i64
%e = arith.extui %x : i8 to i64
%hi = arith.constant 9223372036854775807 : i64
%lo = arith.subi %hi, %e : i64
scf.for %i = %lo to %hi step %k1_64 : i64 { memref.store %i, %A[] : memref<i64> }
return
}
// -----

func.func @f(%A: memref<i64>, %x: i8)  {
  %k1_64 = arith.constant 1 : i64
  %k4_64 = arith.constant 4 : i64
%e = arith.extui %x : i8 to i64
%hi = arith.constant 9223372036854775807 : i64
%lo = arith.subi %hi, %e : i64
scf.for %o = %lo to %hi step %k4_64 : i64 { %d = arith.subi %hi, %o : i64
%m = arith.minui %d, %k4_64 : i64
%u = arith.addi %o, %m : i64
scf.for %i = %o to %u step %k1_64 : i64 { memref.store %i, %A[] : memref<i64> } }
return
}
