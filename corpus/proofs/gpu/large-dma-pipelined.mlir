// Tiles of a large matrix are staged by DMA, and then double-buffered.

// PIPELINE: func.func(affine-loop-tile{tile-size=32},affine-data-copy-generate{generate-dma=true fast-mem-capacity=8},affine-pipeline-data-transfer)
// EXPECT: proved

func.func @k(%A: memref<1024x1024xf32> {llvm.noalias}, %B: memref<1024x1024xf32> {llvm.noalias}) {
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      %x = affine.load %A[%i, %j] : memref<1024x1024xf32>
      %y = arith.mulf %x, %x : f32
      affine.store %y, %B[%i, %j] : memref<1024x1024xf32>
    }
  }
  return
}
