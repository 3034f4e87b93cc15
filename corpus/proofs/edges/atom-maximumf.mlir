// Atomic maxima of floats commute.

// EXPECT: proved

module {
  func.func @k(%arg0: vector<2xf32>, %arg1: memref<1xf32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg2 = %c0 to %c2 step %c1_0 {
      %0 = vector.extract %arg0[%arg2] : f32 from vector<2xf32>
      %1 = memref.atomic_rmw maximumf %0, %arg1[%c0] : (f32, memref<1xf32>) -> f32
    }
    return
  }
}

// -----

module {
  func.func @k(%arg0: vector<2xf32>, %arg1: memref<1xf32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1_0) {
      %0 = vector.extract %arg0[%arg2] : f32 from vector<2xf32>
      %1 = memref.atomic_rmw maximumf %0, %arg1[%c0] : (f32, memref<1xf32>) -> f32
      scf.reduce 
    }
    return
  }
}
