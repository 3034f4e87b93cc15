// The atomics of memref release, so each load has to stay before the later ones.

// EXPECT: refuted (order)

module {
  func.func @k(%arg0: memref<2xf32> {llvm.noalias}, %arg1: memref<1xf32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg2 = %c0 to %c2 step %c1_0 {
      %0 = memref.load %arg0[%arg2] : memref<2xf32>
      %1 = memref.atomic_rmw maximumf %0, %arg1[%c0] : (f32, memref<1xf32>) -> f32
    }
    return
  }
}

// -----

module {
  func.func @k(%arg0: memref<2xf32> {llvm.noalias}, %arg1: memref<1xf32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1_0) {
      %0 = memref.load %arg0[%arg2] : memref<2xf32>
      %1 = memref.atomic_rmw maximumf %0, %arg1[%c0] : (f32, memref<1xf32>) -> f32
      scf.reduce 
    }
    return
  }
}
