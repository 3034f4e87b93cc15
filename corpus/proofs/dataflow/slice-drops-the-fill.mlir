// The racing stores write one value, which a partial run would not show.

// OPTIONS: --alias=none --max-steps=1000000 --races=allow-same-value
// EXPECT: unknown

func.func @k(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c10000000000 = arith.constant 10000000000 : index
  scf.for %arg2 = %c0 to %c10000000000 step %c1 {
    memref.store %cst_0, %alloca[] : memref<f32>
  }
  scf.for %arg2 = %c0 to %c8 step %c1 {
    memref.store %cst, %arg0[%arg2] : memref<8xf32>
  }
  scf.forall (%arg2) in (4) {
    %0 = memref.load %arg0[%arg2] : memref<8xf32>
    memref.store %0, %arg1[%c0] : memref<8xf32>
  }
  return
}
