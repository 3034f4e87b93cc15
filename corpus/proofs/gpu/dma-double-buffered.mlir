// affine-pipeline-data-transfer starts the next copy into a second buffer while
// the first is used.

// OPTIONS: --alias=none
// EXPECT: proved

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

#map = affine_map<(d0) -> (d0 - 1)>
module {
  func.func @double(%arg0: memref<16xi32>, %arg1: memref<16xi32>) {
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<2x4xi32, 2>
    %alloc_0 = memref.alloc() : memref<2x1xi32>
    affine.dma_start %arg0[%c0 * 4], %alloc[%c0 mod 2, 0], %alloc_0[%c0 mod 2, 0], %c4 : memref<16xi32>, memref<2x4xi32, 2>, memref<2x1xi32>
    affine.for %arg2 = 1 to 4 {
      affine.dma_start %arg0[%arg2 * 4], %alloc[%arg2 mod 2, 0], %alloc_0[%arg2 mod 2, 0], %c4 : memref<16xi32>, memref<2x4xi32, 2>, memref<2x1xi32>
      %0 = affine.apply #map(%arg2)
      affine.dma_wait %alloc_0[%0 mod 2, 0], %c4 : memref<2x1xi32>
      affine.for %arg3 = 0 to 4 {
        %1 = affine.load %alloc[%arg2 - ((%arg2 - 1) floordiv 2) * 2 - 1, %arg3] : memref<2x4xi32, 2>
        %2 = arith.addi %1, %1 : i32
        affine.store %2, %arg1[%arg3 + %arg2 * 4 - 4] : memref<16xi32>
      }
    }
    affine.dma_wait %alloc_0[%c3 mod 2, 0], %c4 : memref<2x1xi32>
    affine.for %arg2 = 0 to 4 {
      %0 = affine.load %alloc[1, %arg2] : memref<2x4xi32, 2>
      %1 = arith.addi %0, %0 : i32
      affine.store %1, %arg1[%arg2 + 12] : memref<16xi32>
    }
    memref.dealloc %alloc_0 : memref<2x1xi32>
    memref.dealloc %alloc : memref<2x4xi32, 2>
    return
  }
}
