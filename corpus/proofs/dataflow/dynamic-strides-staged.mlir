// Tiles of a matrix with dynamic strides are copied to a buffer of dynamic size.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%A: memref<?x?xf32>, %B: memref<?x?xf32>) {
  linalg.add ins(%A, %A : memref<?x?xf32>, memref<?x?xf32>) outs(%B : memref<?x?xf32>)
  return
}

// -----

func.func @f(%A: memref<?x?xf32>, %B: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %m = memref.dim %A, %c0 : memref<?x?xf32>
  %n = memref.dim %A, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %m step %c32 {
    scf.for %j = %c0 to %n step %c32 {
      %h = affine.min affine_map<(i)[m] -> (m - i, 32)>(%i)[%m]
      %w = affine.min affine_map<(j)[n] -> (n - j, 32)>(%j)[%n]
      %a = memref.subview %A[%i, %j] [%h, %w] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %b = memref.subview %B[%i, %j] [%h, %w] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %t = memref.alloc(%h, %w) : memref<?x?xf32>
      memref.copy %a, %t : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32>
      linalg.add ins(%t, %t : memref<?x?xf32>, memref<?x?xf32>) outs(%b : memref<?x?xf32, strided<[?, 1], offset: ?>>)
      memref.dealloc %t : memref<?x?xf32>
    }
  }
  return
}
