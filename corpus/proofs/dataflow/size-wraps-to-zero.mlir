// The source's allocation is empty where its size wraps, and so limits nothing.

// OPTIONS: --range arg0=2147483647:2147483648 --range arg1=0:2147483648 --max-steps=1000000
// EXPECT: refuted or unknown

func.func @k(%arg0: index, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c10000000000 = arith.constant 10000000000 : index
  scf.for %arg2 = %c0 to %c10000000000 step %c1 {
    memref.store %cst, %alloca[] : memref<f32>
  }
  %c8589934592 = arith.constant 8589934592 : index
  %0 = arith.muli %arg0, %c8589934592 : index
  %alloc = memref.alloc(%0, %arg1) : memref<?x?xi8>
  return
}

// -----

func.func @k(%arg0: index, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f32
  %alloca = memref.alloca() : memref<f32>
  %c10000000000 = arith.constant 10000000000 : index
  scf.for %arg2 = %c0 to %c10000000000 step %c1 {
    memref.store %cst, %alloca[] : memref<f32>
  }
  %alloc = memref.alloc(%arg0, %arg1) : memref<?x?xi8>
  return
}
