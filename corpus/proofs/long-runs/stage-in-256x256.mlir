// A staging buffer overflows only when both sizes are large.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: tensor<?x?xi32>) -> tensor<?x?xi32> {
  return %a : tensor<?x?xi32>
}

// -----

func.func @f(%a: memref<?x?xi32>) -> memref<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %a, %c0 : memref<?x?xi32>
  %n = memref.dim %a, %c1 : memref<?x?xi32>
  %sz = arith.muli %m, %n : index
  %s = memref.alloca() : memref<256x256xi32>
  %v = memref.reinterpret_cast %s to offset: [0], sizes: [%m, %n], strides: [%n, 1] : memref<256x256xi32> to memref<?x?xi32, strided<[?, 1]>>
  linalg.copy ins(%a : memref<?x?xi32>) outs(%v : memref<?x?xi32, strided<[?, 1]>>)
  %r = memref.alloc(%m, %n) : memref<?x?xi32>
  linalg.copy ins(%v : memref<?x?xi32, strided<[?, 1]>>) outs(%r : memref<?x?xi32>)
  return %r : memref<?x?xi32>
}
