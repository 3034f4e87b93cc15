// The collapsed stride is taken as the minimum of the strides, which is the
// outer one when they are negative.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(expand-strided-metadata))

// EXPECT: refuted (value or undefined), needs no overlap
// EXPECT: refuted (value or undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<3x4xi32>, %s: index, %k: index, %x: i32) {
  %rev = memref.subview %buf[2, 3] [2, 4] [%s, %s] : memref<3x4xi32> to memref<2x4xi32, strided<[?, ?], offset: 11>>
  %vec = memref.collapse_shape %rev [[0, 1]] : memref<2x4xi32, strided<[?, ?], offset: 11>> into memref<8xi32, strided<[?], offset: 11>>
  memref.store %x, %vec[%k] : memref<8xi32, strided<[?], offset: 11>>
  return
}

// -----

#map = affine_map<()[s0] -> (s0 * 4)>
#map1 = affine_map<()[s0, s1] -> (s0, s1)>
module {
  func.func @kernel(%arg0: memref<3x4xi32>, %arg1: index, %arg2: index, %arg3: i32) {
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<3x4xi32> -> memref<i32>, index, index, index, index, index
    %0 = affine.apply #map()[%arg1]
    %1 = affine.min #map1()[%0, %arg1]
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [11], sizes: [8], strides: [%1] : memref<i32> to memref<8xi32, strided<[?], offset: 11>>
    memref.store %arg3, %reinterpret_cast[%arg2] : memref<8xi32, strided<[?], offset: 11>>
    return
  }
}
