// The buffers follow each other in the text, but no token orders the load of
// one before the store to the other.

// EXPECT: refuted (race)

func.func @k() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %y0 = tile.store %v, %y[%c0] after %x0 : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @k() {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %arena = memref.alloc() : memref<8xi8>
  %x = memref.view %arena[%c0][] : memref<8xi8> to memref<2xi32>
  %y = memref.view %arena[%c0][] : memref<8xi8> to memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %y0 = tile.store %v, %y[%c0] after %x0 : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}
