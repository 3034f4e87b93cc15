// A store is taken to overwrite a longer one that starts at the same cell.
// Reduced from: memproof gen --alias=none --profile widths --seed 111931763625946

// PIPELINE: affine-scalrep
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %cst = arith.constant dense<0> : vector<2xi32>
    %cst_0 = arith.constant dense<0> : vector<1xi32>
    affine.vector_store %cst, %arg0[0] : memref<2xi32>, vector<2xi32>
    affine.vector_store %cst_0, %arg0[0] : memref<2xi32>, vector<1xi32>
    return
  }
}
