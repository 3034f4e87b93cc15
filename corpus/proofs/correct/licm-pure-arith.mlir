// A product and a division by 7, which cannot trap, leave a possibly empty
// loop.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(loop-invariant-code-motion))

// EXPECT: proved
// EXPECT: bounded with --bounded
// EXPECT: proved with --alias=none
// EXPECT: bounded with --alias=none --bounded

func.func @kernel(%buf: memref<5xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  scf.for %i = %c0 to %n step %c1 {
    %m = arith.muli %x, %y : i32
    %q = arith.divsi %m, %seven : i32
    %v = memref.load %buf[%i] : memref<5xi32>
    %s = arith.addi %v, %q : i32
    memref.store %s, %buf[%i] : memref<5xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<5xi32>, %arg1: index, %arg2: i32, %arg3: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c7_i32 = arith.constant 7 : i32
    %0 = arith.muli %arg2, %arg3 : i32
    %1 = arith.divsi %0, %c7_i32 : i32
    scf.for %arg4 = %c0 to %arg1 step %c1 {
      %2 = memref.load %arg0[%arg4] : memref<5xi32>
      %3 = arith.addi %2, %1 : i32
      memref.store %3, %arg0[%arg4] : memref<5xi32>
    }
    return
  }
}
