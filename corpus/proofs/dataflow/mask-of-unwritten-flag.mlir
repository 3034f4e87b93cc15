// A mask makes a value of a cell that was never written. The long loop brings dataflow first.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @k(%arg0: memref<8xf32>, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c1000000 = arith.constant 1000000 : index
  scf.for %arg2 = %c0 to %c1000000 step %c1 {
    memref.store %cst_0, %alloca[] : memref<f32>
  }
  %alloca_1 = memref.alloca() : memref<i1>
  scf.if %arg1 {
    memref.store %true, %alloca_1[] : memref<i1>
  }
  %0 = memref.load %alloca_1[] : memref<i1>
  %1 = arith.andi %0, %arg1 : i1
  scf.if %1 {
    memref.store %cst, %arg0[%c0] : memref<8xf32>
  }
  return
}

// -----

func.func @k(%arg0: memref<8xf32>, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c1000000 = arith.constant 1000000 : index
  scf.for %arg2 = %c0 to %c1000000 step %c1 {
    memref.store %cst_0, %alloca[] : memref<f32>
  }
  memref.store %cst, %arg0[%c0] : memref<8xf32>
  return
}
