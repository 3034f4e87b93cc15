// A private global that a DMA writes is no constant.

// EXPECT: refuted (value)

memref.global "private" @table : memref<4xi32> = dense<0>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<2xi32>
  %table = memref.get_global @table : memref<4xi32>
  memref.dma_start %in[%c0], %table[%c0], %c4, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  memref.copy %table, %out : memref<4xi32> to memref<4xi32>
  return
}

// -----

memref.global "private" @table : memref<4xi32> = dense<0>
func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %table = memref.get_global @table : memref<4xi32>
  memref.copy %table, %out : memref<4xi32> to memref<4xi32>
  return
}
