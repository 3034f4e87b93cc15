// The caller may read the second half before it has arrived.

// EXPECT: refuted (undefined)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  memref.copy %in, %out : memref<4xi32> to memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<2xi32>
  memref.dma_start %in[%c0], %out[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<2xi32>
  memref.dma_start %in[%c2], %out[%c2], %c2, %tag[%c1] : memref<4xi32>, memref<4xi32>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<2xi32>
  return
}
