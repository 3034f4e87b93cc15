// The buffer is freed while the DMA still reads it.

// EXPECT: refuted (undefined)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<2xi32>
  %fast = memref.alloc() : memref<4xi32>
  memref.copy %in, %fast : memref<4xi32> to memref<4xi32>
  memref.dma_start %fast[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  memref.dealloc %fast : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<2xi32>
  %fast = memref.alloc() : memref<4xi32>
  memref.copy %in, %fast : memref<4xi32> to memref<4xi32>
  memref.dma_start %fast[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<2xi32>
  memref.dealloc %fast : memref<4xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  return
}
