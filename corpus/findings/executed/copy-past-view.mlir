// A view is taken to share no cells with its source.
// Reduced from: memproof gen --alias=none --profile affine --seed 153

// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi64> {llvm.noalias}) {
    %subview = memref.subview %arg0[1] [1] [1] : memref<2xi64> to memref<1xi64, strided<[1], offset: 1>>
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<2xi64>
      affine.store %0, %subview[0] : memref<1xi64, strided<[1], offset: 1>>
    }
    return
  }
}
