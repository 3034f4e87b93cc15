// The returned buffer is dead when the caller gets it.

// EXPECT: refuted (undefined) with --alias=none

func.func @swap_axes(%in: memref<2x3xf32>) -> memref<6xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %pool = memref.alloc() {alignment = 16} : memref<24xi8>
  %t = memref.view %pool[%c0][] : memref<24xi8> to memref<3x2xf32>
  linalg.transpose ins(%in : memref<2x3xf32>) outs(%t : memref<3x2xf32>) permutation = [1, 0]
  %flat = memref.reinterpret_cast %t to offset: [0], sizes: [%c6], strides: [1] : memref<3x2xf32> to memref<?xf32>
  %res = memref.cast %flat : memref<?xf32> to memref<6xf32>
  memref.dealloc %pool : memref<24xi8>
  return %res : memref<6xf32>
}
