// The swap temporary becomes an SSA value.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(mem2reg))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%a: memref<2xi32>, %b: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  %x = memref.load %a[%c1] : memref<2xi32>
  memref.store %x, %t[] : memref<i32>
  %y = memref.load %b[%c1] : memref<2xi32>
  memref.store %y, %a[%c1] : memref<2xi32>
  %z = memref.load %t[] : memref<i32>
  memref.store %z, %b[%c1] : memref<2xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<2xi32>, %arg1: memref<2xi32>) {
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg0[%c1] : memref<2xi32>
    %1 = memref.load %arg1[%c1] : memref<2xi32>
    memref.store %1, %arg0[%c1] : memref<2xi32>
    memref.store %0, %arg1[%c1] : memref<2xi32>
    return
  }
}
