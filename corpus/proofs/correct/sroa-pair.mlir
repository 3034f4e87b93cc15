// A two-cell alloca becomes two scalar allocas.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(sroa))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%out: memref<3xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloca() : memref<2xi32>
  memref.store %x, %t[%c0] : memref<2xi32>
  memref.store %y, %t[%c1] : memref<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %p = memref.load %t[%c0] : memref<2xi32>
    %q = memref.load %t[%c1] : memref<2xi32>
    %s = arith.addi %p, %q : i32
    memref.store %q, %t[%c0] : memref<2xi32>
    memref.store %s, %t[%c1] : memref<2xi32>
    memref.store %s, %out[%i] : memref<3xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3xi32>, %arg1: i32, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %alloca = memref.alloca() : memref<i32>
    %alloca_0 = memref.alloca() : memref<i32>
    memref.store %arg1, %alloca_0[] : memref<i32>
    memref.store %arg2, %alloca[] : memref<i32>
    scf.for %arg3 = %c0 to %c3 step %c1 {
      %0 = memref.load %alloca_0[] : memref<i32>
      %1 = memref.load %alloca[] : memref<i32>
      %2 = arith.addi %0, %1 : i32
      memref.store %1, %alloca_0[] : memref<i32>
      memref.store %2, %alloca[] : memref<i32>
      memref.store %2, %arg0[%arg3] : memref<3xi32>
    }
    return
  }
}
