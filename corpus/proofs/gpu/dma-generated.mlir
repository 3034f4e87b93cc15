// The pass stages each row by DMA.

// PIPELINE: func.func(affine-data-copy-generate{generate-dma=true})
// EXPECT: proved

func.func @k(%in: memref<4x4xi32> {llvm.noalias}, %out: memref<4x4xi32> {llvm.noalias}) {
  affine.for %i = 0 to 4 {
    affine.for %j = 1 to 3 {
      %x = affine.load %in[%i, %j] : memref<4x4xi32>
      affine.store %x, %out[%j, %i] : memref<4x4xi32>
    }
  }
  return
}
