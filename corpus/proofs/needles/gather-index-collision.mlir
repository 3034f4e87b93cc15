// A gather moved above a scatter reads a stale cell only when two 16-bit
// indices are equal after scrambling one.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%Idx: memref<2xi16> {llvm.noalias}, %A: memref<65536xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7_i8 = arith.constant 7 : i8
  %c13849_i16 = arith.constant 13849 : i16
  %c25173_i16 = arith.constant 25173 : i16
  %x = memref.load %Idx[%c0] : memref<2xi16>
  %y = memref.load %Idx[%c1] : memref<2xi16>
  %scaled = arith.muli %y, %c25173_i16 : i16
  %moved = arith.addi %scaled, %c13849_i16 : i16
  %p = arith.index_castui %x : i16 to index
  %q = arith.index_castui %moved : i16 to index
  memref.store %c7_i8, %A[%p] : memref<65536xi8>
  %r = memref.load %A[%q] : memref<65536xi8>
  return %r : i8
}

// -----

func.func @k(%Idx: memref<2xi16> {llvm.noalias}, %A: memref<65536xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7_i8 = arith.constant 7 : i8
  %c13849_i16 = arith.constant 13849 : i16
  %c25173_i16 = arith.constant 25173 : i16
  %x = memref.load %Idx[%c0] : memref<2xi16>
  %y = memref.load %Idx[%c1] : memref<2xi16>
  %scaled = arith.muli %y, %c25173_i16 : i16
  %moved = arith.addi %scaled, %c13849_i16 : i16
  %p = arith.index_castui %x : i16 to index
  %q = arith.index_castui %moved : i16 to index
  %r = memref.load %A[%q] : memref<65536xi8>
  memref.store %c7_i8, %A[%p] : memref<65536xi8>
  return %r : i8
}
