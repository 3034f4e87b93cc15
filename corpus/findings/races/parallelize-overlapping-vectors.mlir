// Dependence analysis takes a vector access to touch only its first cell.
// Reduced from: memproof gen --alias=none --profile widths --seed 111931763625934

// PIPELINE: affine-parallelize
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<2x2xi32> {llvm.noalias}) {
    %cst = arith.constant dense<0> : vector<2xi32>
    affine.for %arg1 = 0 to 2 {
      affine.vector_store %cst, %arg0[0, %arg1] : memref<2x2xi32>, vector<2xi32>
    }
    return
  }
}
