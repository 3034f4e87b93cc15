// The stride applies to the memory with the lower number.

// EXPECT: proved

func.func @k(%in: memref<4x4xi32>, %out: memref<2x2xi32, 1> {llvm.noalias}) {
  %part = memref.subview %in[1, 1] [2, 2] [1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 5>>
  memref.copy %part, %out : memref<2x2xi32, strided<[4, 1], offset: 5>> to memref<2x2xi32, 1>
  return
}

// -----

func.func @k(%in: memref<4x4xi32>, %out: memref<2x2xi32, 1> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<2xi32>
  memref.dma_start %in[%c1, %c1], %out[%c0, %c0], %c4, %tag[%c0], %c4, %c2 : memref<4x4xi32>, memref<2x2xi32, 1>, memref<2xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<2xi32>
  return
}
