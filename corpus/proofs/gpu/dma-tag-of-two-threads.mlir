// Two threads use one tag, so a wait may end with the other's transfer.

// EXPECT: unknown

func.func @k(%arg0: memref<32xi32> {llvm.noalias}, %arg1: memref<32xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<32xi32, #gpu.address_space<workgroup>>
  %alloc_0 = memref.alloc() : memref<1xi32>
  scf.forall (%arg2) in (2) {
    memref.dma_start %arg0[%arg2], %alloc[%arg2], %c1, %alloc_0[%c0] : memref<32xi32>, memref<32xi32, #gpu.address_space<workgroup>>, memref<1xi32>
    memref.dma_wait %alloc_0[%c0], %c1 : memref<1xi32>
    %0 = memref.load %alloc[%arg2] : memref<32xi32, #gpu.address_space<workgroup>>
    memref.store %0, %arg1[%arg2] : memref<32xi32>
  }
  return
}
