// A rank-reducing subview keeps the stride that its type names.

// EXPECT: proved

module {
  func.func @k(%arg0: memref<4x4xi32, strided<[?, 1]>>) -> index {
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x4xi32, strided<[?, 1]>> -> memref<i32>, index, index, index, index, index
    return %strides#0 : index
  }
}

// -----

module {
  func.func @k(%arg0: memref<4x4xi32, strided<[?, 1]>>) -> index {
    %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<4x4xi32, strided<[?, 1]>> to memref<1xi32, strided<[?]>>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %subview : memref<1xi32, strided<[?]>> -> memref<i32>, index, index, index
    return %strides : index
  }
}
