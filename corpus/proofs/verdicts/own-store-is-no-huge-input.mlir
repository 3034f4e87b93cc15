// A large value that the kernel has stored itself excuses no overflow of the target.

// EXPECT: refuted (value) with --alias=none

func.func @f(%A: memref<index>, %B: memref<index>, %x: i8, %n: i16)  {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
%T = memref.alloca() : memref<index>
%e = arith.index_castui %x : i8 to index
%big = arith.addi %e, %c4611686018427387904 : index
memref.store %big, %A[] : memref<index>
%nn = arith.index_cast %n : i16 to index
scf.for %i = %c0 to %nn step %c1 {
%v = memref.load %A[] : memref<index>
%w = arith.muli %v, %c4 : index
%u = arith.divsi %w, %c4 : index
memref.store %u, %B[] : memref<index>
}
return
}
// -----

func.func @f(%A: memref<index>, %B: memref<index>, %x: i8, %n: i16)  {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %c7 = arith.constant 7 : index
%T = memref.alloca() : memref<index>
%e = arith.index_castui %x : i8 to index
%big = arith.addi %e, %c4611686018427387904 : index
memref.store %big, %A[] : memref<index>
%nn = arith.index_cast %n : i16 to index
scf.for %i = %c0 to %nn step %c1 {
%v = memref.load %A[] : memref<index>
%w = affine.apply affine_map<(d)->(d*4)>(%v)
%u = arith.addi %w, %c7 : index
memref.store %u, %B[] : memref<index>
}
return
}
