// A positive factor and an offset are folded into constant bounds.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(scf-for-loop-range-folding))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%buf: memref<12xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    %m = arith.muli %i, %c3 : index
    %j = arith.addi %m, %c2 : index
    %v = memref.load %buf[%j] : memref<12xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %buf[%j] : memref<12xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<12xi32>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %c1, %c3 : index
    %1 = arith.muli %c4, %c3 : index
    %2 = arith.muli %c1, %c3 : index
    %3 = arith.addi %0, %c2 : index
    %4 = arith.addi %1, %c2 : index
    scf.for %arg1 = %3 to %4 step %2 {
      %5 = memref.load %arg0[%arg1] : memref<12xi32>
      %6 = arith.muli %5, %5 : i32
      memref.store %6, %arg0[%arg1] : memref<12xi32>
    }
    return
  }
}
