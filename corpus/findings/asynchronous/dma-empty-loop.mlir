// A loop with no trips gets a prologue and an epilogue, which run its body.

// PIPELINE: affine-pipeline-data-transfer
// EXPECT: refuted (undefined)

func.func @kernel(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c1 = arith.constant 1 : index
  %fast = memref.alloc() : memref<1xi32, 2>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 0 {
    affine.dma_start %in[%i], %fast[0], %tag[0], %c1 : memref<4xi32>, memref<1xi32, 2>, memref<1xi32>
    affine.dma_wait %tag[0], %c1 : memref<1xi32>
    %x = affine.load %fast[0] : memref<1xi32, 2>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
