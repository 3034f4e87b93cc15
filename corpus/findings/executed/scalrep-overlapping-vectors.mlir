// Dependence analysis takes a vector access to touch only its first cell.
// Reduced from: memproof gen --alias=none --profile widths --seed x15fe70d4f5abd397d2bd09a753fc270941796aba3825669b229d4926b9233ff975fc79717b4a6900c733b8a2bc37c85470

// PIPELINE: affine-scalrep
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x2xi32> {llvm.noalias}, %arg1: memref<3xi32> {llvm.noalias}) {
    %0 = affine.vector_load %arg1[0] : memref<3xi32>, vector<2xi32>
    affine.vector_store %0, %arg1[1] : memref<3xi32>, vector<2xi32>
    %1 = affine.vector_load %arg1[0] : memref<3xi32>, vector<2xi32>
    affine.vector_store %1, %arg0[0, 0] : memref<1x2xi32>, vector<2xi32>
    return
  }
}
