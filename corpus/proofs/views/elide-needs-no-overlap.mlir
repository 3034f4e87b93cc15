// Reading A through a view is right unless B starts a little above A.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %t = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  %u = arith.muli %t, %c3_4xi32 : tensor<4xi32>
  tile.store %u, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  %from = memref.subview %A[0] [4] [1] : memref<4xi32> to memref<4xi32, strided<[1]>>
  %to = memref.subview %B[0] [4] [1] : memref<4xi32> to memref<4xi32, strided<[1]>>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %from[%i] : memref<4xi32, strided<[1]>>
    %y = arith.muli %x, %c3_i32 : i32
    memref.store %y, %to[%i] : memref<4xi32, strided<[1]>>
  }
  return
}
