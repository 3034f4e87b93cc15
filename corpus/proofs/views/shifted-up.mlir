// The consuming store runs one cell ahead of the view that it reads.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %t = tile.load %A[%c0] : memref<5xi32> -> tensor<4xi32>
  %u = arith.muli %t, %c3_4xi32 : tensor<4xi32>
  tile.store %u, %A[%c1] : tensor<4xi32>, memref<5xi32>
  return
}

// -----

func.func @k(%A: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  %from = memref.subview %A[0] [4] [1] : memref<5xi32> to memref<4xi32, strided<[1]>>
  %to = memref.subview %A[1] [4] [1] : memref<5xi32> to memref<4xi32, strided<[1], offset: 1>>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %from[%i] : memref<4xi32, strided<[1]>>
    %y = arith.muli %x, %c3_i32 : i32
    memref.store %y, %to[%i] : memref<4xi32, strided<[1], offset: 1>>
  }
  return
}
