// Offsets move from views into indices, where they are multiplied by dynamic
// strides in another grouping.

// PIPELINE: fold-memref-alias-ops
// EXPECT: proved

func.func @k(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %x: index, %y: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.subview %A[%x, %y] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  %b = memref.subview %B[%y, %x] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  scf.for %i = %c0 to %c4 step %c1 {
  scf.for %j = %c0 to %c4 step %c1 {
  %v = memref.load %a[%i, %j] : memref<4x4xf32, strided<[?, 1], offset: ?>>
  memref.store %v, %b[%j, %i] : memref<4x4xf32, strided<[?, 1], offset: ?>>
  }
  }
  return
}
