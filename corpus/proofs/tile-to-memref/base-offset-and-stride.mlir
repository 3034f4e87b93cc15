// The base is a view that starts at element 7 and runs backwards.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<8xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = memref.subview %A[7] [4] [-2] : memref<8xi32> to memref<4xi32, strided<[-2], offset: 7>>
  %a = tile.load %odd[%c1] : memref<4xi32, strided<[-2], offset: 7>> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
