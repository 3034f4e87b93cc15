// arith.floordivsi is hoisted out of an empty loop and divides by zero.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(loop-invariant-code-motion))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<4xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d = arith.index_cast %n : index to i32
  scf.for %i = %c0 to %n step %c1 {
    %q = arith.floordivsi %x, %d : i32
    memref.store %q, %buf[%i] : memref<4xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: index, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = arith.index_cast %arg1 : index to i32
    %1 = arith.floordivsi %arg2, %0 : i32
    scf.for %arg3 = %c0 to %arg1 step %c1 {
      memref.store %1, %arg0[%arg3] : memref<4xi32>
    }
    return
  }
}
