// A scratch cell written before each read is allocated once.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(buffer-loop-hoisting))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%g: memref<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %r = %c0 to %c3 step %c1 {
    %tmp = memref.alloc() : memref<1xi32>
    %a = memref.load %g[%r, %c0] : memref<3x2xi32>
    memref.store %a, %tmp[%c0] : memref<1xi32>
    %b = memref.load %g[%r, %c1] : memref<3x2xi32>
    memref.store %b, %g[%r, %c0] : memref<3x2xi32>
    %t = memref.load %tmp[%c0] : memref<1xi32>
    memref.store %t, %g[%r, %c1] : memref<3x2xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x2xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %alloc = memref.alloc() : memref<1xi32>
    scf.for %arg1 = %c0 to %c3 step %c1 {
      %0 = memref.load %arg0[%arg1, %c0] : memref<3x2xi32>
      memref.store %0, %alloc[%c0] : memref<1xi32>
      %1 = memref.load %arg0[%arg1, %c1] : memref<3x2xi32>
      memref.store %1, %arg0[%arg1, %c0] : memref<3x2xi32>
      %2 = memref.load %alloc[%c0] : memref<1xi32>
      memref.store %2, %arg0[%arg1, %c1] : memref<3x2xi32>
    }
    return
  }
}
