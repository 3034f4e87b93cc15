// The cast and the reinterpretation see the same cells.

// EXPECT: refuted (value)

func.func @k(%A: memref<*xi32>, %i: index, %x: i32, %y: i32) {
  %flat = memref.cast %A : memref<*xi32> to memref<?xi32>
  %far = memref.reinterpret_cast %A to offset: [2], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: 2>>
  memref.store %x, %flat[%i] : memref<?xi32>
  memref.store %y, %far[] : memref<i32, strided<[], offset: 2>>
  return
}

// -----

func.func @k(%A: memref<*xi32>, %i: index, %x: i32, %y: i32) {
  %flat = memref.cast %A : memref<*xi32> to memref<?xi32>
  %far = memref.reinterpret_cast %A to offset: [2], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: 2>>
  memref.store %y, %far[] : memref<i32, strided<[], offset: 2>>
  memref.store %x, %flat[%i] : memref<?xi32>
  return
}
