// The copy back stands at the end of the range of ops, even if the buffer is freed within
// it.
// Reduced from: memproof gen --alias=none --profile affine --seed 42

// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %c0_i8 = arith.constant 0 : i8
    %alloc = memref.alloc() : memref<1x1xi8>
    affine.store %c0_i8, %alloc[0, 0] : memref<1x1xi8>
    memref.dealloc %alloc : memref<1x1xi8>
    return
  }
}
