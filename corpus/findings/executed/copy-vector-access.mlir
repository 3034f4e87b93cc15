// Vector accesses do not count towards the size of the fast buffer, but are moved to it.
// Reduced from: memproof gen --alias=none --profile widths --seed 111931763625882

// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<0> : vector<1xi32>
    affine.store %c0_i32, %arg0[0] : memref<2xi32>
    affine.vector_store %cst, %arg0[1] : memref<2xi32>, vector<1xi32>
    return
  }
}
