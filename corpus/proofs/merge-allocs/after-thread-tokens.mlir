// No token orders the two temporaries, so they get bytes of their own.

// PIPELINE: thread-tokens,merge-allocs
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  tile.store %x0, %x[%c0] : tensor<2xi32>, memref<2xi32>
  %x1 = tile.load %x[%c0] : memref<2xi32> -> tensor<2xi32>
  tile.store %x1, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %y0 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  tile.store %y0, %y[%c0] : tensor<2xi32>, memref<2xi32>
  %y1 = tile.load %y[%c0] : memref<2xi32> -> tensor<2xi32>
  tile.store %y1, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
