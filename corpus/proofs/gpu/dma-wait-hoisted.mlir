// The wait is hoisted from its loop as invariant, so the buffer is read while
// the copy is under way.

// OPTIONS: --alias=none
// EXPECT: refuted (race)

func.func @double(%in: memref<16xi32>, %out: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<4xi32, 2>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %t = 0 to 4 {
    affine.dma_start %in[%t * 4], %fast[%c0], %tag[%c0], %c4 : memref<16xi32>, memref<4xi32, 2>, memref<1xi32>
    affine.dma_wait %tag[%c0], %c4 : memref<1xi32>
    affine.for %j = 0 to 4 {
      %x = affine.load %fast[%j] : memref<4xi32, 2>
      %y = arith.addi %x, %x : i32
      affine.store %y, %out[%t * 4 + %j] : memref<16xi32>
    }
  }
  memref.dealloc %tag : memref<1xi32>
  memref.dealloc %fast : memref<4xi32, 2>
  return
}

// -----

func.func @double(%in: memref<16xi32>, %out: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<4xi32, 2>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_wait %tag[%c0], %c4 : memref<1xi32>
  affine.for %t = 0 to 4 {
    affine.dma_start %in[%t * 4], %fast[%c0], %tag[%c0], %c4 : memref<16xi32>, memref<4xi32, 2>, memref<1xi32>
    affine.for %j = 0 to 4 {
      %x = affine.load %fast[%j] : memref<4xi32, 2>
      %y = arith.addi %x, %x : i32
      affine.store %y, %out[%t * 4 + %j] : memref<16xi32>
    }
  }
  memref.dealloc %tag : memref<1xi32>
  memref.dealloc %fast : memref<4xi32, 2>
  return
}
