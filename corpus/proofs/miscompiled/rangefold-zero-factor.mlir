// A run-time factor of zero is folded into bounds and step, giving an empty
// loop with step 0.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(scf-for-loop-range-folding))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<8xi32>, %stride: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %j = arith.muli %i, %stride : index
    memref.store %x, %buf[%j] : memref<8xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<8xi32>, %arg1: index, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %0 = arith.muli %c0, %arg1 : index
    %1 = arith.muli %c3, %arg1 : index
    %2 = arith.muli %c1, %arg1 : index
    scf.for %arg3 = %0 to %1 step %2 {
      memref.store %arg2, %arg0[%arg3] : memref<8xi32>
    }
    return
  }
}
