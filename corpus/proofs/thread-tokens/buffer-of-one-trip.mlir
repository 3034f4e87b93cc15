// Each trip has a buffer of its own.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %X = memref.alloc() : memref<2xi32>
    tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
    memref.dealloc %X : memref<2xi32>
  }
  return
}
