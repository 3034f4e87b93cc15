// The result of `replaceAllMemRefUsesWith` is ignored. If a buffer also has a non-affine
// user, the accesses stay on it, and the stale fast buffer is copied over them.
// Reduced from: memproof gen --alias=none --profile affine --seed 22

// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi16> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c0_i16 = arith.constant 0 : i16
    %0 = affine.load %arg0[0] : memref<1xi16>
    affine.store %c0_i16, %arg0[0] : memref<1xi16>
    %1 = memref.load %arg0[%c0] : memref<1xi16>
    return
  }
}
