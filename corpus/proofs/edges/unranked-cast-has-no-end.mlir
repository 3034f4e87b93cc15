// The size that a cast sees does not end the allocation.

// EXPECT: refuted (value)

func.func @k(%A: memref<*xi32>, %i: index, %x: i32) {
  %flat = memref.cast %A : memref<*xi32> to memref<?xi32>
  %y = memref.load %flat[%i] : memref<?xi32>
  %far = memref.reinterpret_cast %A to offset: [5000], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: 5000>>
  memref.store %x, %far[] : memref<i32, strided<[], offset: 5000>>
  return
}

// -----

func.func @k(%A: memref<*xi32>, %i: index, %x: i32) {
  %flat = memref.cast %A : memref<*xi32> to memref<?xi32>
  %y = memref.load %flat[%i] : memref<?xi32>
  %far = memref.reinterpret_cast %A to offset: [5000], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: 5000>>
  memref.store %y, %far[] : memref<i32, strided<[], offset: 5000>>
  return
}
