// The view has gaps under a type that says it has none, so memref.copy becomes
// one wrong memcpy.

// EXPECT: refuted (undefined) with --alias=none

func.func @corner(%A: memref<4x4xi32>, %n: index, %out: memref<?x?xi32>) {
  %s = memref.subview %A[0, 0] [%n, %n] [1, 1] : memref<4x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  memref.copy %s, %out : memref<?x?xi32, strided<[4, 1]>> to memref<?x?xi32>
  return
}

// -----

func.func @corner(%A: memref<4x4xi32>, %n: index, %out: memref<?x?xi32>) {
  %c4 = arith.constant 4 : index
  %s = memref.reinterpret_cast %A to offset: [0], sizes: [%n, %n], strides: [%c4, 1] : memref<4x4xi32> to memref<?x?xi32>
  memref.copy %s, %out : memref<?x?xi32> to memref<?x?xi32>
  return
}
