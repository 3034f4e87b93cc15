// A negative factor is folded into bounds and step, giving an empty loop with a
// negative step.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(scf-for-loop-range-folding))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<7xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %back = arith.constant -2 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %m = arith.muli %i, %back : index
    %j = arith.addi %m, %c6 : index
    memref.store %x, %buf[%j] : memref<7xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<7xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c6 = arith.constant 6 : index
    %c-2 = arith.constant -2 : index
    %0 = arith.muli %c0, %c-2 : index
    %1 = arith.muli %c3, %c-2 : index
    %2 = arith.muli %c1, %c-2 : index
    %3 = arith.addi %0, %c6 : index
    %4 = arith.addi %1, %c6 : index
    scf.for %arg2 = %3 to %4 step %2 {
      memref.store %arg1, %arg0[%arg2] : memref<7xi32>
    }
    return
  }
}
