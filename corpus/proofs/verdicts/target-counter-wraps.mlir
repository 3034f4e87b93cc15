// The counter of the target steps past 255. If it stops there, the last store is of 0; if it wraps
// around, as the lowered loop does, the last store is of 252, as in the source.

// EXPECT: unknown

func.func @kernel(%out: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c2 = arith.constant 2 : i8
  %end = arith.constant 253 : i8
  scf.for unsigned %i = %c0 to %end step %c2 : i8 {
    memref.store %i, %out[] : memref<i8>
  }
  return
}
// -----
func.func @kernel(%out: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c4 = arith.constant 4 : i8
  %c6 = arith.constant 6 : i8
  %end = arith.constant 253 : i8
  scf.for unsigned %i = %c0 to %end step %c6 : i8 {
    %last = arith.addi %i, %c4 : i8
    memref.store %last, %out[] : memref<i8>
  }
  return
}
