// Only two lanes are read, but at offsets 5 and 6 the four-cell subview reaches
// outside A and is a poison view.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%A: memref<8xi32>, %B: memref<2xi32> {llvm.noalias}, %at: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %t = tile.load %A[%at] extent [%c2] : memref<8xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] extent [%c2] : tensor<4xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<8xi32>, %B: memref<2xi32> {llvm.noalias}, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.subview %A[%at] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  scf.for %i = %c0 to %c2 step %c1 {
    %x = memref.load %t[%i] : memref<4xi32, strided<[1], offset: ?>>
    memref.store %x, %B[%i] : memref<2xi32>
  }
  return
}
